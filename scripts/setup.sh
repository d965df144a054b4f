# Set-up shared by scripts/run, check and install. Source it from the project's root.
# shellcheck shell=bash

VENV="$PWD/.venv"

# shellcheck disable=SC2034
RUN_PACKAGES=(
    python3 python3-venv espeak-ng libportaudio2 libatomic1 libusb-1.0-0 fonts-dejavu-core
)

# Only the system's pygame can draw without a desktop, and only its lgpio works.
SCREEN_PACKAGES=(python3-pygame libegl1 libgles2 libgl1 libgl1-mesa-dri libgbm1)
PIN_PACKAGES=(python3-lgpio)

is_raspberry_pi() {
    grep -qs "Raspberry Pi" /proc/device-tree/model
}

# A 2 GB Pi reports about 1.8 GB, and a 1 GB one about 0.9.
is_short_of_memory() {
    local kilobytes
    kilobytes=$(sed -n 's/^MemTotal: *\([0-9]*\).*/\1/p' "${root:-}/proc/meminfo" 2>/dev/null)
    ((${kilobytes:-2000000} < 1400000))
}

# Installs whichever of the named Debian packages are missing.
install_packages() {
    local name missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so these are left for you to install: $*" >&2
        return 0
    fi
    for name in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing system packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 </dev/null &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Installs in the environment $1 the locked packages, those of the extras named after it, and then
# the project. Everything after "--" is for pip, and says where the project is.
install_locked() (
    local venv=$1 files=(-r requirements/kiosk.txt) afresh=()
    while shift && [[ $1 != -- ]]; do files+=(-r "requirements/$1.txt"); done
    shift
    if grep -qs '^include-system-site-packages = true' "$venv/pyvenv.cfg"; then
        # Raspberry Pi OS's pip.conf adds piwheels, whose rebuilt wheels have other hashes.
        export PIP_CONFIG_FILE=/dev/null
        # Or a system package of the same version would pass, and later change with the system.
        afresh=(--force-reinstall)
    else
        files+=(-r requirements/pygame.txt)
    fi
    # Isolated, a build would fetch the newest setuptools.
    local pip=("$venv/bin/pip" install --quiet --disable-pip-version-check --no-deps
        --use-pep517 --no-build-isolation)
    local locked=("${afresh[@]}" --require-hashes --only-binary :all: --no-binary srt)
    "${pip[@]}" "${locked[@]}" -r requirements/build.txt &&
        "${pip[@]}" "${locked[@]}" "${files[@]}" &&
        "${pip[@]}" "$@"
)

# Makes .venv and installs the project in it with the named extras, again whenever the lock or
# pyproject.toml changes.
install_project() {
    local stamp
    stamp=$(cat pyproject.toml requirements/*.txt - <<<"$PWD" | sha256sum)
    stamp=$VENV/.installed-${stamp:0:16}
    [[ -e $stamp-$* ]] && return 0
    if [[ ! -x $VENV/bin/pip ]]; then
        if is_raspberry_pi; then
            install_packages "${SCREEN_PACKAGES[@]}" "${PIN_PACKAGES[@]}"
            /usr/bin/python3 -m venv --system-site-packages "$VENV"
        else
            "${PYTHON:-python3}" -m venv "$VENV"
        fi
    fi
    echo "Installing Bound Kiosk in .venv" >&2
    # Or going back to an earlier lock would find its stamp, and keep the later versions.
    find "$VENV" -maxdepth 1 -name '.installed-*' ! -name "${stamp##*/}-*" -delete
    install_locked "$VENV" "$@" -- --editable . >&2 </dev/null && touch "$stamp-$*"
}
