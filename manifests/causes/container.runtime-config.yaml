meaning: The container toolkit is installed, and the runtime, CDI file or cgroup setting is wrong.
fix: Once the host's configuration is right, start the container again. It has worked when nvidia-smi inside it shows the GPU.

messages:
  - weight: root
    keys: [failed to add device rules, devices.allow]
    patterns: |
      nvidia-container-cli: .{0,300}(?:operation not permitted|permission denied)
    summary: NVIDIA's container hook may not change cgroups, as under rootless Docker or Podman.
    fix: |
      Have it leave them alone. Containers that root starts need the opposite, so do this only where all are rootless:
      $ sudo nvidia-ctk config --set nvidia-container-cli.no-cgroups --in-place
  - weight: root
    keys: [cannot stat, failed to fulfil mount request, failed to stat CDI host device]
    patterns: |
      (?:cannot stat|failed to fulfil mount request: open) .?(?<library>/\S*lib(?:nvidia[\w-]*|cuda\w*|\w+_nvidia)\.so\.\d{3}[\d.]*\d).{0,3}: no such file
    when: [oci_runtime]
    summary: |
      The CDI file names {library}, of a driver that is no longer installed.
    fix: |
      Write it again, as after each change of driver:
      $ sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml

examples:
  - |
    nvidia-container-cli: mount error: failed to add device rules: write /sys/fs/cgroup/devices/user.slice/devices.allow: operation not permitted
  - |
    Error: crun: cannot stat `/usr/lib64/libEGL_nvidia.so.550.54.14`: No such file or directory: OCI runtime attempted to invoke a command that was not found
