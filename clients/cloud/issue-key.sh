#!/bin/sh
# Prints a new report key for one developer, whom it first invites if they aren't a member. It needs curl and jq.
set -eu

fail() {
  echo "issue-key: $1" >&2
  exit 1
}

[ $# -eq 1 ] || [ $# -eq 2 ] || fail "usage: BECKON_SERVER=URL BECKON_ADMIN_KEY=KEY $0 EMAIL [KEY-NAME]"
[ -n "${BECKON_SERVER:-}" ] || fail "set BECKON_SERVER to your Beckon's address."
[ -n "${BECKON_ADMIN_KEY:-}" ] || fail "set BECKON_ADMIN_KEY to an admin key, which an owner makes on the Keys page."
command -v jq >/dev/null || fail "jq is not installed."
email=$1
name=${2:-Cloud workspaces}
workspace=$(echo "$BECKON_ADMIN_KEY" | cut -d_ -f2)

# api ROUTE [BODY] prints the reply. The key goes to curl on stdin, where other users can't list it.
api() {
  route=$1
  shift
  [ $# -eq 0 ] || set -- -H 'Content-Type: application/json' --data "$1"
  if ! reply=$(echo "Authorization: Bearer $BECKON_ADMIN_KEY" |
    curl -sS --fail-with-body -H @- "$@" "${BECKON_SERVER%/}/v1/workspaces/$workspace/$route"); then
    fail "$(printf %s "$reply" | jq -er .detail 2>/dev/null || echo "no reply from Beckon at $BECKON_SERVER.")"
  fi
  printf '%s\n' "$reply"
}

members=$(api members)
member=$(printf %s "$members" | jq -c --arg email "$email" '.items[] | select(.email == ($email | ascii_downcase))')
if [ -z "$member" ]; then
  member=$(api members "$(jq -n --arg email "$email" '{$email}')")
  printf %s "$member" | jq -r '"Invited \(.email). \(.invitation.advice)"' >&2
fi
key=$(api keys "$(printf %s "$member" | jq --arg name "$name" '{$name, kind: "report", member_id: .id}')")
printf %s "$key" | jq -j .secret
