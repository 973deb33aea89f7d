meaning: This user is denied the GPU's device files.
raised:
  - "error: A device file's mode denies this user"
related: ^(?:gpu|driver|container|wsl)\.
fix: |
  See which group owns the device files, join it (often video), and log in again:
  $ ls -l /dev/nvidia*
  For a rootless container, keep the host's groups (--group-add keep-groups); under SELinux, add --security-opt label=disable.

cases:
  - name: denied
    summary: You may not open the GPU's device files.
    evidence: |
      {node} has mode {mode|unknown} and group {group|unknown}
      {>init-error}
    fix: |
      {?group_may}{?container} Start the container with --group-add {group}.
      {else}{?group_may} Join the group {group}, then log out and in again:
        $ sudo usermod -aG {group} {host.user|"$USER"}
      {else} Open them to all users, which is NVIDIA's default, and look for NVreg_DeviceFileMode in /etc/modprobe.d:
        $ sudo chmod 666 /dev/nvidiactl /dev/nvidia-uvm /dev/nvidia[0-9]*

messages:
  - weight: root
    keys: [Insufficient Permissions, /dev/nvidia, NvRmMemInitNvmap failed with Permission, NVML_ERROR_NO_PERMISSION]
    patterns: |
      (?:NVML|nvml error): Insufficient Permissions
      /dev/nvidia[\w-]*'?:? \(?(?:Permission denied|Operation not permitted)
      NvRmMemInit
      NVML_ERROR_NO_PERMISSION
  - weight: direct
    keys: [Insufficient Permissions, NVMLError_NoPermission]
    patterns: |
      nvml.{0,60}Insufficient Permissions
      NVMLError_NoPermission

examples:
  - |
    Failed to initialize NVML: Insufficient Permissions
  - |
    NVIDIA: could not open the device file /dev/nvidiactl (Permission denied).
  - |
    pynvml.NVMLError_NoPermission: Insufficient Permissions
