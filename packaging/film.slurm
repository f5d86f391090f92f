#!/bin/bash
# sbatch [--nodes N] film.slurm PATH/TO/vitrine SHOW -o OUTPUT [OPTIONS]
# A job that runs out of time can be submitted again, and makes only the frames that are missing.
#SBATCH --job-name=vitrine-film
#SBATCH --nodes=8
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --requeue
set -euo pipefail

srun --mpi=pmix --cpu-bind=none --kill-on-bad-exit "$1" render "${@:2}"
