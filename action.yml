name: Hexwright
description: Check hex wargames, rule documents, VASSAL modules and saves, and annotate what is wrong.
branding: {icon: map, color: green}

inputs:
  paths:
    description: What to check, one path to a line.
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
    description: Where to write the findings as SARIF.
    default: ""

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
    - name: Check
      shell: bash
      # Inputs go through the environment, so that none is ever read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        HTML: ${{ inputs.html }}
        SARIF: ${{ inputs.sarif }}
      run: |
        arguments=()
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        if [ -n "$BASELINE" ]; then arguments+=(--baseline "$BASELINE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "${PATHS//$'\r'/}"
        if [ -n "$SARIF" ]; then
          mkdir -p "$(dirname "$SARIF")"
          "$HEXWRIGHT" check --format sarif "${arguments[@]}" > "$SARIF" || [ $? = 1 ]
        fi
        "$HEXWRIGHT" check --format github ${HTML:+--html "$HTML"} "${arguments[@]}"
