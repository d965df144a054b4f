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

# Makes .venv and installs the project in it, again whenever pyproject.toml changes.
# $1 is the pip target, such as ".[dev]".
install_project() {
    local stamp
    stamp="$VENV/.installed-$({ echo "$PWD $1"; cat pyproject.toml; } | sha256sum | cut -c1-16)"
    [[ -e $stamp ]] && return 0
    if [[ ! -x $VENV/bin/pip ]]; then
        if is_raspberry_pi; then
            install_packages "${SCREEN_PACKAGES[@]}" "${PIN_PACKAGES[@]}"
            /usr/bin/python3 -m venv --system-site-packages "$VENV"
        else
            "${PYTHON:-python3}" -m venv "$VENV"
        fi
    fi
    echo "Installing Bound Kiosk in .venv" >&2
    "$VENV/bin/pip" install --quiet --editable "$1" >&2 </dev/null && touch "$stamp"
}
