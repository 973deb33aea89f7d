meaning: The machine has GPUs, and its scheduler gave this job none.
raised:
  - "warning: A cgroup denies a device that its mode allows, or a scheduler's job has `CUDA_VISIBLE_DEVICES` empty"
fix: Ask the scheduler for a GPU, as with Slurm's --gres=gpu:1.

cases:
  - name: none-given
    summary: This machine has a GPU, and this {?host.scheduler:job|login} was given none.
    evidence: |
      the mode of {denied_node} allows access, and a cgroup or security policy forbids it
      {?masked} inside a {host.scheduler} job, CUDA_VISIBLE_DEVICES is '{variables.CUDA_VISIBLE_DEVICES|}'
    fix: |
      That is fine for building. To run kernels, ask the scheduler for a GPU.
      {!host.scheduler} $ srun --gpus=1 --pty bash
      {?host.scheduler=slurm} $ srun --gpus=1 --pty bash
      {?host.scheduler=pbs} $ qsub -I -l select=1:ngpus=1
      {?host.scheduler=lsf} $ bsub -Is -gpu num=1 bash
