meaning: The host's GPU was not passed into this container.
raised:
  - "warning: A container sees a GPU on PCI, and lacks its device files or libcuda"
fix: |
  Start the container with --gpus all. The host needs NVIDIA's driver and the NVIDIA Container Toolkit, made known to Docker:
  $ sudo nvidia-ctk runtime configure --runtime=docker && sudo systemctl restart docker
  For Podman and CDI, write the device list:
  $ sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml

cases:
  - name: inside
    summary: The host has a GPU, and this container was started without {?has_node:its CUDA library|it}.
    evidence: |
      {?has_node} {gpu_title} is present, and the container has no libcuda.so.1
      {else}{?driver.libcuda.state=absent} {gpu_title} is present, and the container has no device files or libcuda.so.1
      {else} {gpu_title} is present, and the container has no usable device files
    fix: |
      {?has_node} Start it with -e NVIDIA_DRIVER_CAPABILITIES=compute,utility, or with --nv under Apptainer.
      {else}{?container=kubernetes} That is fine for building. To run kernels, give the pod the limit nvidia.com/gpu: 1.
      {else} That is fine for building. To run kernels, start it like this{!container=apptainer:, on a host with NVIDIA's Container Toolkit}:
        {?container=podman} $ podman run --device nvidia.com/gpu=all IMAGE
        {else}{?container=apptainer} $ apptainer shell --nv IMAGE
        {else} $ docker run --gpus all IMAGE

messages:
  - weight: root
    keys: [could not select device driver, 'unknown or invalid runtime name: nvidia',
      Unknown runtime specified nvidia, unresolvable CDI devices, The NVIDIA Driver was not detected,
      failed to discover GPU vendor from CDI]
  - weight: root
    keys: [nvidia-container-, nvidia-ctk]
    patterns: |
      nvidia-(?:container-(?:runtime(?:-hook)?|toolkit|cli)|ctk)\\*"?: (?:executable file not found|no such file)
    summary: The host lacks NVIDIA's container toolkit.
  - weight: vague
    keys: ['Failed to initialize NVML: Unknown Error']
    summary: NVML cannot reach the GPU. In a container that worked before, the host has taken the device back.
    fix: This follows 'systemctl daemon-reload' on hosts with systemd's cgroup driver. Restart the container, and pass the GPU by CDI (--device nvidia.com/gpu=all) so that it lasts.
  - weight: direct
    keys: [did you set the docker default runtime]
    summary: The device plug-in runs without NVIDIA's container runtime, so it does not get the host's driver.

refines:
  - from: gpu.none
    when: container
    summary: CUDA sees no GPU inside a container.
  - from: driver.missing
    when: container_run
    summary: The container was started without the host's driver.

examples:
  - |
    $ docker run --rm app
    ImportError: libcuda.so.1: cannot open shared object file: No such file or directory
  - |
    docker: Error response from daemon: failed to create task: fork/exec /usr/bin/nvidia-container-runtime: no such file or directory: unknown.
  - |
    Error response from daemon: exec: "nvidia-container-toolkit": executable file not found in $PATH
  - |
    Failed to initialize NVML: could not load NVML library.
    If this is a GPU node, did you set the docker default runtime to 'nvidia'?
