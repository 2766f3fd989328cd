version: "2"

run:
  # Code behind a tag that is not listed here would go unchecked. The Makefile's TAGS has the same list.
  build-tags: [cluster, independent, install, schemathesis, emulator, opensearch, soak]

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errchkjson
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - fatcontext
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - gosec
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - sloglint
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      check-type-assertions: true
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors.
        - G115 # Flags every integer conversion, bounded or not.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests and test programs run commands, read files and make up secrets by design.
      - path: (_test\.go$|^tools/)
        linters: [gosec]
        text: "^G(101|204|304|404|7[01][0-9]):"
      # Tests alter cookies, index pairs of arguments, pad input with spaces, and build short texts.
      - path: _test\.go$
        linters: [gosec, gocritic, modernize]
        text: "^(G124|G602|mapKey|stringsbuilder):"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [seckill]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
