"""The kiosk's own Wi-Fi, on simulated radios: its own, a phone's, and a home router's.

The phone and the router each have a network namespace, so all that passes goes by radio.
"""

import re
from urllib.parse import urlsplit

from scripts.proofs.vm_proof.guest import require
from scripts.proofs.vm_proof.image import CHECKOUT
from scripts.proofs.vm_proof.kiosk import DATA, Kiosk

_PHONE, _ROUTER = "ip netns exec phone", "ip netns exec router"
_AS_KIOSK = "setpriv --reuid bound-kiosk --regid bound-kiosk --init-groups"
_ACTIVE = "nmcli -t -f NAME,DEVICE connection show --active"
_HOME_PASSWORD = "home-sweet-home"
_STORY = "I cross the yard in the rain"


def raised_by_buttons(kiosk: Kiosk) -> str:
    """It begins as a new Pi does: with no network, no country, and the radio off."""
    kiosk.playing()
    kiosk.run("ln -sf /usr/share/zoneinfo/Europe/London /etc/localtime")
    kiosk.run("modprobe mac80211_hwsim radios=3 && udevadm settle")
    for number, name in enumerate(("phone", "router"), 1):
        kiosk.run(f"ip netns add {name} && iw phy phy{number} set netns name {name}")
    kiosk.until("nmcli device | grep -q 'wlan0.*disconnected'")
    kiosk.run("nmcli radio wifi off")
    kiosk.pick("phones on")
    kiosk.see("No network", "hotspot-offer")
    kiosk.press("ret")
    kiosk.see("Which country", "hotspot-country")
    kiosk.press("ret")
    kiosk.see("join the", "hotspot-code")
    require("country GB" in kiosk.run("iw reg get"), "the country was not set")
    return "with the radio off and no network, `phones on` asked the country and showed a code"


def phone_joins_and_pairs(kiosk: Kiosk) -> str:
    name, password = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", kiosk.scan()).groups()
    _supplicant(kiosk, _PHONE, "wlan1", f'ssid="{name}"', f'psk="{password}"')
    kiosk.until(f"{_PHONE} iw wlan1 link | grep -q Connected")
    lease = kiosk.run(f"{_PHONE} busybox udhcpc -i wlan1 -n -q -t 20 -s /bin/true")
    address = re.search(r"lease of (\S+)", lease)[1]
    kiosk.run(f"{_PHONE} ip address add {address}/24 dev wlan1")
    kiosk.press("ret")
    kiosk.see("Scan it", "hotspot-pairing")
    link = kiosk.scan()
    kiosk.run(f"{_PHONE} python3 -I {CHECKOUT}/scripts/proofs/vm_proof/phone.py {link} '{_STORY}'")
    require(_STORY in kiosk.journal()[-1]["text"], "the phone's narration did not arrive")
    require(kiosk.run("sysctl -n net.ipv4.conf.wlan0.forwarding") == "0", "it leads further")
    logs = kiosk.run(f"journalctl -b; cat {DATA}/kiosk.log")
    require(password not in logs, "the password is in a log")
    found = kiosk.doctor("")["network"]
    require("own Wi-Fi is up" in found["detail"], f"the doctor says {found}")
    return (
        f"by the first code it joined with WPA2 and was given {address}; by the second it paired "
        f"at {urlsplit(link).netloc}, and narrated; the doctor saw the network"
    )


def switched_off(kiosk: Kiosk) -> str:
    kiosk.pick("phones off")
    kiosk.until("nmcli radio wifi | grep -q disabled")
    kiosk.until("! systemctl list-units 'bound-kiosk-hotspot*' | grep -q deactivating")
    require("bound-kiosk" not in kiosk.run("nmcli connection show"), "its profile was left")
    return "`phones off` removed the profile, and switched the radio off again"


def home_is_put_back(kiosk: Kiosk) -> str:
    kiosk.run("nmcli radio wifi on")
    home = 'ssid="Home"', f'psk="{_HOME_PASSWORD}"', "mode=2", "frequency=2412", "key_mgmt=WPA-PSK"
    _supplicant(kiosk, _ROUTER, "wlan2", *home)
    kiosk.run(
        "nmcli connection add type wifi con-name Home ssid Home autoconnect no ip4 192.168.7.2/24 "
        f"wifi-sec.key-mgmt wpa-psk wifi-sec.psk {_HOME_PASSWORD} ipv6.method disabled"
    )
    kiosk.until("nmcli connection up Home")
    kiosk.pick("own network")
    kiosk.see("Leave this", "hotspot-leave")
    kiosk.press("left", "ret")
    kiosk.see("join the")
    # Switching the radio off stopped the phone's too, since they share a kernel.
    kiosk.run("kill $(cat /run/wlan1.pid); sleep 1")
    _supplicant(kiosk, _PHONE, "wlan1")
    kiosk.until(f"{_PHONE} iw wlan1 link | grep -q Connected")
    kiosk.pick("phones off")
    kiosk.until(f"{_ACTIVE} | grep -qx Home:wlan0 && ip address show wlan0 | grep -q 192.168.7.2")
    return "it left a home Wi-Fi when asked, took the same password again, and went back home"


def no_more_rights(kiosk: Kiosk) -> str:
    """It follows `home_is_put_back`, which leaves a password in NetworkManager."""
    for command in (
        "systemctl --no-ask-password stop NetworkManager",
        "systemctl --no-ask-password start bound-kiosk-hotspot@other.service",
        "nmcli connection down Home",
        "nmcli connection modify Home autoconnect yes",
        "nmcli radio wifi off",
    ):
        said = kiosk.run(f"{_AS_KIOSK} {command}", check=False)  # nmcli may refuse, and give 0
        require(re.search("(?i)authoriz|authenticat|denied|privileges", said), f"{command}: {said}")
    kiosk.run(f"{_ACTIVE} | grep -qx Home:wlan0")
    shown = kiosk.run(f"{_AS_KIOSK} nmcli --show-secrets connection show Home", check=False)
    require(_HOME_PASSWORD not in shown, "it can read the home network's password")
    return "its user can manage no other unit or connection, and cannot read the home password"


def _supplicant(kiosk: Kiosk, inside: str, radio: str, *lines: str) -> None:
    """With no `lines`, it uses the network that it knows already."""
    if lines:
        quoted = " ".join(f"'{each}'" for each in ("network={", *lines, "}"))
        kiosk.run(f"printf '%s\\n' {quoted} > /run/{radio}.conf")
    options = f"-B -i {radio} -c /run/{radio}.conf -P /run/{radio}.pid"
    kiosk.run(f"{inside} wpa_supplicant {options} >/dev/null 2>&1")
