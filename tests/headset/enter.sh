#!/bin/bash
# Usage: enter.sh TREE FOLDER... -- COMMAND...
# Becomes COMMAND inside the tree, where each FOLDER of the host is visible under its own name. Needs root.
# The mounts are private to the command. So is its network, which has only loopback: Monado's scripted device listens
# on every address, with no authentication.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ $1 != --unshared ]]; then
    exec unshare --mount --net bash "$0" --unshared "$@"
fi
tree=$2
shift 2

ip link set lo up
mount --types tmpfs shm "$tree/dev/shm"
mount --rbind /proc "$tree/proc"
mount --rbind /sys "$tree/sys"
while [[ $1 != -- ]]; do
    mkdir -p "$tree$1"
    mount --rbind "$1" "$tree$1"
    shift
done
shift

# It ends with the test run, however that ends. Without CAP_SYS_NICE, Monado cannot take a real-time priority and starve
# everything else.
exec setpriv --pdeathsig KILL --bounding-set -sys_nice chroot "$tree" "$@"
