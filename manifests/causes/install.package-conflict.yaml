meaning: The system's package manager has clashing or malformed CUDA packages or sources.
fix: |
  Take NVIDIA's packages from one source, either the distribution's or NVIDIA's, and remove the other's. A toolkit needs neither, nor an administrator:
  $ cudaenv setup

messages:
  - weight: root
    keys: [does not have a Release file, Conflicting values set for option Signed-By, is not signed]
    patterns: |
      The repository '\S*nvidia\.\S*[^'\n]*' (?:does not have a Release file|is not signed)
      Signed-By regarding source \S*nvidia\.
    summary: One of apt's entries for NVIDIA's packages is malformed, is there twice, or has an old key.
    fix: |
      This lists the entries. Delete the files of those that the message names, and add the source again, once:
      $ grep -r nvidia /etc/apt/sources.list /etc/apt/sources.list.d
  - weight: root
    keys: [which is also in package]
    patterns: |
      {key} (?<package>(?:lib)?(?:nvidia|cuda|cublas|cudnn)[\w.+-]*)
    summary: |
      A package wants a file that belongs to {package}, which most often means that they come from two sources.

examples:
  - |
    E: Conflicting values set for option Signed-By regarding source https://nvidia.github.io/libnvidia-container/stable/deb/amd64/ /: /usr/share/keyrings/a.gpg !=
  - |2
     trying to overwrite '/usr/bin/nvidia-smi', which is also in package nvidia-utils-535 535.183.01-0ubuntu1
