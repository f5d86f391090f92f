#!/bin/bash
# Makes the Debian 13 tree in which the headset tests run Monado, which Debian 12 has no usable version of.
# Needs root and debootstrap. It changes nothing outside the tree, and returns at once if the tree is complete.
# With --where it only prints the tree's folder, and fails if the tree is not complete.
set -euo pipefail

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

# The Debian mirror that the host uses. On another distribution there is none, and debootstrap takes its default.
host_mirror() {
    # shellcheck disable=SC2016  # apt expands the field
    apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' 2>/dev/null |
        awk '/^https?:.*\/debian\/$/ && !found++' || true
}

use_host_proxy() {
    local proxy=
    eval "$(apt-config shell proxy Acquire::http::Proxy 2>/dev/null)"
    [[ $proxy != http* ]] || export http_proxy=${http_proxy:-$proxy}
}

bootstrap() {
    local mirror
    mirror=$(host_mirror)
    # The tree gets its name only once it is whole, so an interrupted run leaves nothing half made under that name.
    rm -rf --one-file-system "$tree.partial"
    # In a mount namespace, so that nothing stays mounted if debootstrap is interrupted.
    unshare --mount debootstrap --variant=minbase "$suite" "$tree.partial" ${mirror:+"$mirror"} || return
    install -m 755 /dev/stdin "$tree.partial/usr/sbin/policy-rc.d" <<<$'#!/bin/sh\nexit 101' # start no services
    mv -T "$tree.partial" "$tree"
}

apt_in_tree() {
    DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 chroot "$tree" \
        apt-get --yes --no-install-recommends --option Dpkg::Options::=--force-unsafe-io "$@"
}

make_tree() {
    use_host_proxy
    [[ -x $tree/usr/sbin/policy-rc.d ]] || bootstrap || return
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
