version: "2"

run:
  build-tags: [slow]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - gosec
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors.
        # A command-line tool opens the files, runs the programs and calls the server that its user names.
        - G204
        - G304
        - G702
        - G703
        - G704
    revive:
      enable-default-rules: true
      rules:
        # Comments say why; a name that says what needs none.
        - name: exported
          disabled: true
    # Imports point one way: functions → service → store → beckon. Tests may import what they drive.
    depguard:
      rules:
        domain:
          files: ["**/shared/beckon/**", "!$test"]
          deny:
            - { pkg: github.com/beckon/beckon, desc: the domain imports nothing of the project }
            - { pkg: github.com/aws, desc: the domain does no I/O }
            - { pkg: net/http, desc: the domain does no I/O }
        both-sides:
          files: ["**/shared/protocol/**", "**/shared/rules/**", "**/clients/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/beckon/beckon/clients
            - github.com/beckon/beckon/shared/beckon
            - github.com/beckon/beckon/shared/protocol
            - github.com/beckon/beckon/shared/rules
          deny:
            - { pkg: github.com/beckon/beckon, desc: "clients import only beckon, protocol and rules" }
            - { pkg: github.com/aws, desc: clients import nothing of AWS }
        store:
          files: ["**/shared/store/**", "!$test"]
          deny:
            - { pkg: github.com/beckon/beckon/shared/service, desc: the store is below the use cases }
        use-cases:
          files: ["**/shared/service/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/beckon/beckon/shared/service/access
            - github.com/beckon/beckon/shared/service/settle
          deny:
            - { pkg: github.com/beckon/beckon/shared/service, desc: "use cases share only access and settle" }
            - { pkg: github.com/aws/aws-sdk-go-v2/service/dynamodb, desc: only the store knows DynamoDB }
        shared:
          files: ["**/shared/**", "!$test"]
          deny:
            - { pkg: github.com/beckon/beckon/functions, desc: shared code is below the functions }
        deployed:
          files: ["**/functions/**", "**/shared/**", "!$test"]
          deny:
            - { pkg: github.com/beckon/beckon/localstack, desc: deployed code never knows that it runs locally }
            - { pkg: github.com/beckon/beckon/infra, desc: deployed code is told about the stack by its environment }
            - { pkg: github.com/beckon/beckon/clients, desc: the server imports no client }
        no-cdk:
          files: ["**/infra/plan/**", "**/localstack/**", "!$test"]
          deny:
            - { pkg: github.com/aws/aws-cdk-go, desc: make build compiles no CDK }
            - { pkg: github.com/aws/constructs-go, desc: make build compiles no CDK }
            - { pkg: github.com/aws/jsii-runtime-go, desc: make build compiles no CDK }
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests hold made-up keys, seeded generators and files with the modes that people give them.
      - path: _test\.go
        linters: [gosec]
        text: "G(101|115|301|302|306|404)"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
