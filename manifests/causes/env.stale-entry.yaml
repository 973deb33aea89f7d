meaning: A search path leads into a toolkit that was removed.
raised:
  - "warning: `PATH` or `LD_LIBRARY_PATH` leads into a toolkit folder that is gone"
fix: |
  Take the entry out of the profile or the saved variable that sets it. This does that:
  $ cudaenv fix

cases:
  - name: linux
    summary: |
      {first}{?second: and {second} still name| still names} a toolkit that is gone.
    fix: |
      Delete it from the profile that sets it. For this terminal:
      $ {drop {first}}
      $ {drop {second}}
  - name: windows
    summary: Path still names a toolkit that is gone.
    fix: |
      Take it out in this terminal:
      $ $env:Path = ($env:Path -split ';' | Where-Object { $_.Trim('"') -notin {gone} }) -join ';'
      {?gone_from_machine} And from the saved Path, then sign out and in again:
        {>open-saved-path machine}
        $ Set-ItemProperty $key Path (($path -split ';' | Where-Object { $_.Trim('"') -notin {gone_from_machine} }) -join ';') -Type ExpandString
      {?gone_from_user} And from the saved Path, then sign out and in again:
        {>open-saved-path user}
        $ Set-ItemProperty $key Path (($path -split ';' | Where-Object { $_.Trim('"') -notin {gone_from_user} }) -join ';') -Type ExpandString
