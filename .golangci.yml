version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, revive, unconvert, unparam, forbidigo]
  settings:
    forbidigo:
      forbid:
        - pattern: ^any$
          msg: use a precise type
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
