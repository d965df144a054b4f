#!/bin/sh
# Raises the kiosk's own Wi-Fi with `up COUNTRY`. `down` puts back all that was there before.
# Only bound-kiosk-hotspot@.service runs this.
set -eu
export LC_ALL=C
KEPT=$STATE_DIRECTORY/network
NOW=$RUNTIME_DIRECTORY
# In memory, so that no crash can leave the machine off its usual network after a restart.
PROFILE=/run/NetworkManager/system-connections/bound-kiosk.nmconnection

fail() {
    echo "$*" | tee "$NOW/trouble" >&2
    exit 1
}

# Letters and digits that do not look like one another.
random() {
    tr -dc a-hjkmnp-z2-9 </dev/urandom | head -c "$1"
}

find_radio() {
    nmcli --terse --fields DEVICE,TYPE,STATE device |
        awk -F: '$2 == "wifi" && $3 != "unmanaged" { print $1; exit }'
}

up() {
    rm -f "$NOW/trouble"
    # At boot, NetworkManager may not have found it yet.
    for _ in $(seq 10); do
        radio=$(find_radio) && [ -n "$radio" ] && break
        sleep 1
    done
    [ -n "$radio" ] || fail "NetworkManager has no Wi-Fi device."
    # They are kept, so that phones join again by themselves on the next evening.
    if [ ! -s "$KEPT" ]; then
        printf 'Bound-%s\n%s\n' "$(random 4)" "$(random 12)" >"$KEPT" && sync "$KEPT" ||
            fail "Its password cannot be saved: the card is full or read-only."
    fi
    { read -r name && read -r password; } <"$KEPT"

    nmcli radio wifi >"$NOW/radio-was"
    iw reg get | sed -n 's/^country \(..\):.*/\1/p' | head -n 1 >"$NOW/country-was"
    nmcli --terse --fields DEVICE,UUID connection show --active |
        sed -n "s/^$radio://p" >"$NOW/connection-was"
    iw reg set "$1" || fail "The radio refused the country $1."
    nmcli radio wifi on
    for _ in $(seq 20); do
        nmcli --terse --fields DEVICE,STATE device | grep -qx "$radio:unavailable" || break
        sleep 1
    done

    # The whole profile comes first, since raising it drops any login over Wi-Fi. Channels 1, 6 and
    # 11 are legal everywhere. With protected management frames, a Pi's radio fails on Trixie.
    mkdir -p "${PROFILE%/*}"
    (umask 077 && cat >"$PROFILE") <<END
[connection]
id=bound-kiosk
type=wifi
interface-name=$radio
autoconnect=false

[wifi]
ssid=$name
mode=ap
band=bg
channel=$(shuf -n 1 -e 1 6 11)

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
wps-method=1
psk=$password

[ipv4]
method=shared

[ipv6]
method=disabled
END
    nmcli connection load "$PROFILE"
    said=$(nmcli --wait 45 connection up id bound-kiosk 2>&1) || fail "$(echo "$said" | head -n 1)"
    address=$(nmcli --get-values IP4.ADDRESS device show "$radio")
    # Phones reach the kiosk, and no network that it is wired to.
    sysctl -q -w "net/ipv4/conf/$radio/forwarding=0"
    printf '%s\n' "$name" "$password" "$radio" "${address%/*}" >"$NOW/next"
    mv "$NOW/next" "$NOW/network"
}

down() {
    set +e
    rm -f "$NOW/network"
    [ ! -e "$PROFILE" ] || nmcli connection delete id bound-kiosk
    rm -f "$PROFILE"
    [ ! -s "$NOW/country-was" ] || iw reg set "$(cat "$NOW/country-was")"
    ! grep -qs disabled "$NOW/radio-was" || nmcli radio wifi off
    # It may be out of range by now, which is no failure.
    [ ! -s "$NOW/connection-was" ] || nmcli --wait 0 connection up uuid "$(cat "$NOW/connection-was")"
    rm -f "$NOW"/*-was
}

"$@"
