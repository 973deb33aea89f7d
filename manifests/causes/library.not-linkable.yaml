meaning: A CUDA library is installed where, or under a name that, the linker does not look for.
raised:
  - "error: `-lNAME` fails, and the file is there: in a folder that the linker does not search, or only under a name with a version. A warning for a toolkit made of pip's wheels"
fix: Give the linker the library's folder with -L, and its full name with -l:NAME if it has only a name with a version.

cases:
  - name: probe
    summary: |
      {>unnamed-library}
      {else} Programs that use CUDA's libraries do not link, since the linker does not find them.
    evidence: |
      the files are in {subject}
      {said}
    fix: |
      {>find-library LIB}
