meaning: A git submodule of the project was not fetched, so its folder is empty.
raised:
  - "error: An empty submodule is on the include path. A warning for any other"
fix: |
  Fetch them, in the project's folder. A download as a zip file has none, and must be cloned instead:
  $ git submodule update --init --recursive

cases:
  - name: project
    summary: the submodule {submodule} is empty.
    evidence: git fetches a submodule only when it is asked to
