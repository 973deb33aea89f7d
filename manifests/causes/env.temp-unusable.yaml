meaning: nvcc cannot write its temporary files.
raised:
  - "error: `TMPDIR` is missing, read-only or full, or has `$`, `` ` ``, `\"` or `,` in its name"
fix: |
  {!windows} Free some space, or give nvcc another folder:
    $ mkdir -p ~/tmp && export TMPDIR=~/tmp
  {?windows} Point TEMP and TMP at a folder that you can write to, with a plain name such as C:\Temp.

cases:
  - name: linux
    summary: nvcc cannot use the temporary folder, so every build fails.
    evidence: |
      {host.temp.path|it}{?variables.TMPDIR:, from TMPDIR,} {host.temp.problem}
      {?proof.build.status=succeeded} the probes were built in another folder
    fix: |
      {?host.temp.fault=full:Free some space there, or give|Give} nvcc another:
      $ {set TMPDIR {?host.temp.path=/tmp:/var/tmp|/tmp}}
  - name: windows
    summary: |
      {?host.temp.fault=not-ascii} Your own nvcc builds are likely to fail, because of the name of your temporary folder.
      {else} nvcc cannot use the temporary folder, so every build fails.
    evidence: |
      {host.temp.path|it}, from TEMP, {host.temp.problem}
      {?proof.build.status=succeeded} the probes were built in another folder
    fix: |
      {?host.temp.fault=full:Free some space there, or use|Use} another, and keep your projects in a folder with a plain name too:
      $ New-Item -Force -ItemType Directory 'C:\Temp'
      $ {set TEMP C:\Temp}
  - name: probe-build
    evidence: |
      {>nvcc-said}
    fix: |
      Free some space, or point TMPDIR (on Windows, TEMP) at another folder.
      {>keep-probes}

probe_patterns: |
  No space left on device
  Disk quota exceeded
  Could not open output file

messages:
  - weight: root
    keys: [Could not open output file, tmpxft, No space left on device, Disk quota exceeded]
    patterns: |
      nvcc fatal : Could not open output file
      (?:cannot|could not|can't|Failed to) (?:open|create|write).{0,200}tmpxft_
      tmpxft_.{0,80}(?:Permission denied|Read-only|No space)
      (?:writing|closing|write|fatal).{0,200}(?:No space left on device|Disk quota exceeded)
    when: [device_build]
  - weight: likely
    keys: [tmpxft]
    patterns: |
      (?:~1|[\x80-\xff?])\w*[\\/]AppData[\\/]Local[\\/]Temp[\\/]tmpxft.{0,100}(?:fatal|error|No such file)
      (?:fatal|error).{0,100}[\x80-\xff?]\w*[\\/]AppData[\\/]Local[\\/]Temp[\\/]tmpxft
    summary: nvcc cannot spell its temporary folder, whose name has letters outside ASCII.

examples:
  - |
    nvcc fatal   : Could not open output file '/tmp/tmpxft_00001f40_00000000'
