# Add this to a template that has a coder_agent named "main".
# BECKON_KEY comes from each developer's own Coder secret, so no key is in the template or its state.

data "coder_workspace" "beckon" {}

resource "coder_env" "beckon" {
  for_each = {
    BECKON_SERVER   = "https://beckon.example.com"
    BECKON_REMOTE   = "own"
    BECKON_DETAIL   = "full"
    BECKON_COMPUTER = data.coder_workspace.beckon.id
  }
  agent_id = coder_agent.main.id
  name     = each.key
  value    = each.value
}

resource "coder_script" "beckon" {
  agent_id     = coder_agent.main.id
  display_name = "Beckon"
  run_on_start = true
  # An agent that started before its hooks were in place would go unreported.
  start_blocks_login = true
  timeout            = 120
  script             = <<-EOT
    #!/bin/sh
    curl -fsSL "$BECKON_SERVER/install.sh" | sh && "$HOME/.local/bin/beckon" setup --agents claude-code
  EOT
}
