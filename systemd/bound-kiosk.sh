#!/bin/sh
# Installed as /usr/local/bin/bound-kiosk. Runs a command as the service's user, on its data and
# settings, so that doctor sees what the kiosk sees and no file ends up belonging to root.
set -eu
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"

case " $* " in
*" doctor "*"--report "*)
    # The doctor must have no more rights than the kiosk, so its report is made elsewhere and moved.
    if [ -z "${REPORT_FOLDER:-}" ]; then
        [ -w . ] || { echo "A report cannot be written in this folder." >&2 && exit 1; }
        REPORT_FOLDER=$(mktemp -d) && export REPORT_FOLDER && chown bound-kiosk "$REPORT_FOLDER"
        trap 'rm -rf "$REPORT_FOLDER"' EXIT
        (cd "$REPORT_FOLDER" && "$0" "$@") && status=0 || status=$?
        find "$REPORT_FOLDER" -type f -name '*.txt' \
            -exec install --backup=numbered -m 644 -o "${SUDO_UID:-0}" -t . {} +
        exit "$status"
    fi
    ;;
esac

case ${1:-} in
backup | restore | import | export | model | hear | pack)
    # These name files in the caller's own folders, which that user cannot otherwise reach.
    set -- --securebits +no_setuid_fixup --inh-caps +dac_override --ambient-caps +dac_override \
        /opt/bound-kiosk/current/bin/bound-kiosk "$@"
    ;;
*)
    # That user may not be let into the caller's folder, which breaks whatever returns to it.
    setpriv --reuid bound-kiosk --regid bound-kiosk --init-groups test -x "$PWD" || cd /
    set -- /opt/bound-kiosk/current/bin/bound-kiosk "$@"
    ;;
esac
export HOME=/var/lib/bound-kiosk XDG_DATA_HOME=/var/lib XDG_CONFIG_HOME=/etc SDL_AUDIODRIVER=alsa
unset XDG_RUNTIME_DIR DISPLAY WAYLAND_DISPLAY
exec setpriv --reuid bound-kiosk --regid bound-kiosk --init-groups "$@"
