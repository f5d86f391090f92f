#!/bin/bash
# Makes the Debian 13 tree in which the headset tests run Monado, which Debian 12 has no usable version of.
# Needs root and debootstrap. It changes nothing outside the tree, and returns at once if the tree is complete.
# With --where it only prints the tree's folder, and fails if the tree is not complete.
set -euo pipefail
# shellcheck source=tests/debian_tree.sh
source "$(dirname "${BASH_SOURCE[0]}")/../debian_tree.sh"

tree=${VITRINE_MONADO_TREE:-/var/cache/vitrine/monado}
suite=trixie
packages=(monado-service libopenxr1-monado libopenxr-loader1 openxr-layer-corevalidation
    mesa-vulkan-drivers libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libgl1 libegl1 libglfw3)
recipe="$suite ${packages[*]}"

is_complete() {
    [[ -f $tree/.complete && $(<"$tree/.complete") == "$recipe" ]]
}

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

apt_in_tree() {
    DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 chroot "$tree" \
        apt-get --yes --no-install-recommends --option Dpkg::Options::=--force-unsafe-io "$@"
}

make_tree() {
    use_host_proxy
    bootstrap "$suite" "$tree" || return
    apt_in_tree update && apt_in_tree install "${packages[@]}" && apt_in_tree clean
}

if [[ ${1:-} == --where ]]; then
    echo "$tree"
    is_complete
    exit
fi
is_complete && exit
((EUID == 0)) || fail "making $tree needs root"
PATH=$PATH:/usr/sbin:/sbin
command -v debootstrap >/dev/null || fail "debootstrap is not installed"

mkdir -p "$(dirname "$tree")"
exec {lock}>"$tree.lock"
flock "$lock"
is_complete && exit
echo "Making a Debian 13 tree with Monado in $tree (about 950 MB)" >&2
if ! make_tree >"$tree.log" 2>&1; then
    tail -n 20 "$tree.log" >&2
    fail "could not make $tree; the whole log is $tree.log"
fi
echo "$recipe" >"$tree/.complete"
