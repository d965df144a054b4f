"""Everyday words. Speech that these explain as well as a command does is table talk."""

_WORDS = """
a able about above across act add after again against age ago ah ahead air albert all allow almost
alone along already also always am among an and angry animal another answer any anyone anything
apart arbitrary are arm armor army around art arthur article artist as ask at ate author away baby
back bad bag ball bank bar barber base be bear beat beats became because bed been before begin
behind being believe bell below best bet better between big bill bird bit bitter black blood blue
board boat body book born both bottle bought box boy bread break bridge bright bring broke brother
brought build burn business but butter buy by call came can can't car card care carry case cat catch
cause chair chance change chief child choose church city class clean clear coat coin cold come cook
corner cost could count course court cover cross cry cup cut dark daughter day dead deal dear death
deep dice did didn't die different dinner do doctor does doesn't dog doing don't done door down draw
dream drink drive drop dry each ear early earth easy eat edge egg eight either else end enough enter
even ever every everyone everything eye face fact fail fair fall family far fast father fear feel
feet fell few field fight fill find fine finger fire first fish five floor fly follow food foot for
force forget form found four free friend from front full fun game garden gate gave get gets girl
give glass go god goes going gold gone good got great green ground group grow guard guess guy had
hair half hall hand hang happen happy harbor hard harder has hat hate have he head hear heard heart
heavy held hell hello her here hey high hill him his hit hold hole home hope horse hot hour house
how huh hurt i i'll i'm idea if in inside into is isn't it it's its job join joke jump just keep
kept key kid kill kind king knew knife know knows lady land large last late later laugh law lay lead
learn least leave left leg less let let's letter lie life light like line list listen little live
lock long look looks lord lose lost lot loud love low made make man many map mark matter may maybe
me mean means meet men met might mind mine minute miss money month moon more morning most mother
mouth move much must my name near neck need never new news next nice night nine no nobody none nor
north nose not nothing notice now number obviously of off offer often oh oil okay old on once one
only open or orbit order other our out over own page paid pain paper park part partner party
pass past pay people perhaps person pick piece place plan play please point poor power press pretty
price pull push put queen question quick quite rain ran rather reach read ready real really reason
red remember rest rich ride right ring river road rock rolled rolls room round rule run safe said
same sat save saw say says school sea seat second see seem seems seen sell send sense sent set seven
shall she ship shop short shot should shout show shut side sign since sing sir sister sit six size
skin sky sleep slow small smile snow so soft some someone something son song soon sorry sort soul
sound south spark speak spoke spot stand star start state stay step stick still stone stood story
street strong stuff such sun sure sword table take taken talk tall tea team tell ten than thank
thanks that that's the their them then there these they thing things think third this those though
thought three through throw tie till time to today together told tonight too took top touch town
tree tried trouble true trust try turn twice two uh um under until up upon us use used very view
voice wait walk wall want wants war warm was wash watch water way we wear week well went were west
what what's wheel when where which while white who whole whose why wide wife wild will win wind
window wine wish with without woman won't wonder wood word work world worse worth would write wrong
yeah year yes yet you you're young your zero
"""

WORDS = tuple(_WORDS.split())
COMMONEST = ("a", "and", "are", "i", "in", "is", "it", "of", "or", "our", "the", "to", "us", "you")
