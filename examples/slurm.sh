#!/bin/bash
# A Slurm job that solves a position on several machines, and queues itself again until it is solved.
# Its arguments are the program and its command. sbatch's own flags replace the settings below.
#
#   sbatch examples/slurm.sh build/pencil solve sprouts 63 --db sprouts.db
#
# Put the store on a disk that all machines share, because rank 0 may be on another one next time.
#
#SBATCH --nodes=8 --ntasks-per-node=1 --cpus-per-task=32 --mem=128G
#SBATCH --time=24:00:00 --signal=TERM@300 --requeue --open-mode=append

# From Slurm 22.05, srun does not always inherit --cpus-per-task. A fifth of the memory is left for
# MPI and the system. Do not add --kill-on-bad-exit, which can replace the status below with 137.
srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  "$@" --threads "$SLURM_CPUS_PER_TASK" --memory "$((SLURM_MEM_PER_NODE * 4 / 5))M"
status=$?

# Five minutes before the time limit, --signal makes Pencil save its work and exit with status 130.
# scancel ends this script too, so a cancelled job stays cancelled.
if ((status == 130)); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
