#!/bin/bash
# Installs the last commit in bare Debian trees, and uses it there. Needs root, debootstrap, git and 8 GB.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..
# shellcheck source=tests/debian_tree.sh
source "$root/tests/debian_tree.sh"

usage() {
    cat <<'END'
Usage: tools/prove_install.sh [--mirror URL] [--work FOLDER] [--tests 'PYTEST ARGS'] [STEP...]

  clone     Debian 12: git clone, then ./run and ./run test as an ordinary user; then ./run deb
  deb       Debian 12: install the package that clone made, use it, add vitrine-mpi, and remove both
  trixie    Debian 13: a strict build without MPI, ./run install, and ./run test

With no STEP it does all three. The mirror is by default the one that apt uses here. The bare trees, the downloaded
packages and a log of each step are kept in the work folder, by default /var/cache/vitrine/proof.
END
}

mirror='' work=/var/cache/vitrine/proof tests='' tree=''

# Runs the script on standard input inside the tree. Its mounts and its processes end with it.
as_root() {
    # shellcheck disable=SC2016  # the inner shell expands these
    unshare --mount --pid --fork --kill-child bash -ec '
        mount -t proc proc "$1/proc"
        mount -t sysfs -o ro sysfs "$1/sys"
        mount -t tmpfs shm "$1/dev/shm"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$1/dev/pts"
        mount --bind "$2/archives/${1##*/}" "$1/var/cache/apt/archives"
        mount --bind "$2/exchange" "$1/mnt"
        chroot "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            ${http_proxy:+"http_proxy=$http_proxy"} "${@:4}" bash -euxo pipefail -c "$3" </dev/null
    ' - "$tree" "$work" "$(cat)" "$@"
}

as_user() { as_root setpriv --reuid user --regid user --init-groups env -C /home/user HOME=/home/user "TESTS=$tests"; }

# Usage: fresh_tree SUITE NAME
fresh_tree() {
    tree=$work/$2
    bootstrap "$1" "$work/$1-bare" "$mirror"
    rm -rf --one-file-system "$tree"
    cp -a "$work/$1-bare" "$tree"
    cp /etc/hosts /etc/resolv.conf "$tree/etc/"
    mkdir -p "$work/archives/$2/partial"
    as_root <<'END'
echo force-unsafe-io >/etc/dpkg/dpkg.cfg.d/proof
useradd --create-home user
apt-get update -qq
END
}

# All that a newcomer is assumed to have: git, and the right to use sudo.
clone_repository() {
    git clone --quiet --bare --no-local "$root" "$tree/home/user/vitrine.git"
    as_root <<'END'
apt-get install -y -qq --no-install-recommends git sudo
printf '%s\n' 'user ALL=NOPASSWD: ALL' 'Defaults env_keep += http_proxy' >/etc/sudoers.d/user
chown -R user: /home/user
END
    as_user <<<'git clone file:///home/user/vitrine.git'
}

step_clone() {
    fresh_tree bookworm clone
    clone_repository
    as_user <<'END'
cd vitrine
./run
(($(stat -c %s galaxy-stereo.png) > 100000))
./run test $TESTS
./run deb
sudo find /mnt -name '*.deb' -delete
sudo cp build/*.deb /mnt
END
}

step_deb() {
    fresh_tree bookworm deb
    as_root <<'END'
apt-get install -y -qq --no-install-recommends /mnt/vitrine_*.deb
[[ $(dpkg-query -W) != *openmpi* && ! -e /usr/bin/cc ]]
END
    as_user <<'END'
vitrine doctor
vitrine model galaxy --shape 128x128x64 -o my.fits
vitrine info my.fits
vitrine start my.fits --size 640x360
(($(stat -c %s my-stereo.png) > 20000))
vitrine check tour
END
    as_root <<<'apt-get install -y -qq --no-install-recommends xvfb xauth tmux man-db'
    as_user <<'END'
man -w vitrine vitrine-console vitrine-settings
tmux new-session -d -x 120 -y 40 'xvfb-run -a vitrine start my.fits --size 320x240'
timeout 300 bash -c 'until tmux capture-pane -p | grep "window 320×240"; do sleep 1; done'
vitrine-console set transfer mip
vitrine-console screenshot window.png
(($(stat -c %s window.png) > 5000))
vitrine-console quit
END
    as_root <<<'apt-get install -y -qq --no-install-recommends /mnt/vitrine-mpi_*.deb'
    as_user <<'END'
echo 'format = 1; cues = ({ dataset = "my.fits"; orbit = { turn = 40; time = 2; }; });' >turn.cfg
mpirun -n 2 --oversubscribe vitrine render turn.cfg --size 160x90 --fps 2 -o frames/
(($(find frames -name '*.png' | wc -l) == 4))
END
    as_root <<'END'
apt-get purge -y -qq vitrine vitrine-mpi
[[ ! $(find /usr /etc -iname '*vitrine*') ]]
END
}

step_trixie() {
    fresh_tree trixie trixie
    clone_repository
    as_user <<'END'
cd vitrine
./run packages
cmake -B build -DVITRINE_STRICT=ON -DVITRINE_MPI=OFF
./run install
[[ ! -e build/vitrine-mpi.so ]]
env -C .. .local/bin/vitrine start --size 640x360
(($(stat -c %s ../galaxy-stereo.png) > 20000))
./run test $TESTS
END
}

steps=()
while (($#)); do
    case $1 in
    --mirror) mirror=${2:?}; shift ;;
    --work) work=$(realpath -m "${2:?}"); shift ;;
    --tests) tests=${2:?}; shift ;;
    clone | deb | trixie) steps+=("$1") ;;
    -h | --help) usage; exit ;;
    *) usage >&2; exit 2 ;;
    esac
    shift
done
((${#steps[@]})) || steps=(clone deb trixie)
((EUID == 0)) || { echo "${0##*/}: this needs root" >&2; exit 1; }

use_host_proxy
mkdir -p "$work/exchange"
for step in "${steps[@]}"; do
    start=$SECONDS
    # A condition around the step would turn off `set -e` within it.
    set +e
    (set -e; "step_$step") &>"$work/$step.log"
    status=$?
    set -e
    if ((status)); then
        tail -n 30 "$work/$step.log" >&2
        echo "$step FAILED; its log is $work/$step.log, and its tree is kept" >&2
        exit 1
    fi
    rm -rf --one-file-system "${work:?}/$step"
    echo "$step passed in $((SECONDS - start)) s"
done
