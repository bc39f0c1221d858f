# shellcheck shell=bash
# Sourced by the scripts that build the project. Says all it has to say on standard error.

# Prints those of the given Debian packages that are not installed.
missing_packages() {
  local package
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      echo "$package"
  done
}

# Installs those of the given Debian packages that are missing, as root or with sudo.
# Where there is no apt it names them, and lets the build find out whether their equivalents are there.
require_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
    return 0
  fi

  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi

  echo "Installing missing packages: ${missing[*]}" >&2
  # One unreachable source fails the update, while the others may well have what is needed.
  "${apt[@]}" update >&2 || true
  if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null; then
    echo "The packages could not be installed. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}
