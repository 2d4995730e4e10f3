version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      locale: ""
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
