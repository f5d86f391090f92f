# shellcheck shell=bash
# Makes bare Debian trees, for the scripts that source this file. Needs root and debootstrap.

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

# Usage: bootstrap SUITE FOLDER [MIRROR]. Returns at once if the tree is there.
bootstrap() {
    local mirror=${3:-$(host_mirror)}
    [[ ! -x $2/usr/sbin/policy-rc.d ]] || return 0
    # The tree gets its name only once it is whole, so an interrupted run leaves nothing half made under that name.
    rm -rf --one-file-system "$2.partial"
    # In a mount namespace, so that nothing stays mounted if debootstrap is interrupted.
    unshare --mount debootstrap --variant=minbase "$1" "$2.partial" ${mirror:+"$mirror"} || return
    install -m 755 /dev/stdin "$2.partial/usr/sbin/policy-rc.d" <<<$'#!/bin/sh\nexit 101' # start no services
    mv -T "$2.partial" "$2"
}
