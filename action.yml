name: Hexwright
description: Check hex wargames, rule documents, VASSAL modules and saves, and annotate what is wrong.
branding: {icon: map, color: green}

inputs:
  paths:
    description: What to check, one path to a line. A plain folder is searched for games.
    default: .
  strict:
    description: Whether warnings fail the job too.
    default: "false"
  baseline:
    description: A file of findings to accept.
    default: ""
  html:
    description: Where to write the report as a web page.
    default: ""
  sarif:
    description: Where to write the findings as SARIF, for code scanning.
    default: ""
  build:
    description: A folder to build the modules in.
    default: ""
  diff:
    description: Whether the summary of a pull request says what it changes in the modules.
    default: "true"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install Hexwright
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/hexwright"
        bin=$RUNNER_TEMP/hexwright/bin
        if [ "$RUNNER_OS" = Windows ]; then bin=$RUNNER_TEMP/hexwright/Scripts; fi
        "$bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "HEXWRIGHT=$bin/hexwright" >> "$GITHUB_ENV"
    - name: Get the files as they were before the pull request
      if: inputs.diff == 'true' && github.event.pull_request.base.sha
      continue-on-error: true
      shell: bash
      env:
        COMMIT: ${{ github.event.pull_request.base.sha }}
      run: |
        git cat-file -e "$COMMIT" 2> /dev/null || git fetch --quiet --depth=1 origin "$COMMIT"
        before=$RUNNER_TEMP/hexwright-before
        mkdir -p "$before"
        git archive "$COMMIT" | (cd "$before" && tar -x)
        echo "HEXWRIGHT_BEFORE=$before" >> "$GITHUB_ENV"
    - name: Check
      shell: bash
      # Inputs go through the environment, so that none is ever read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict == 'true' }}
        BASELINE: ${{ inputs.baseline }}
        HTML: ${{ inputs.html }}
        SARIF: ${{ inputs.sarif }}
        BUILD: ${{ inputs.build }}
      run: |
        "$HEXWRIGHT" action
