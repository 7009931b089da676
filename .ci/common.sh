# What the steps share: a scratch folder, and a way to check a program's output.

module=$(go list -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
	echo "$*" >&2
	exit 1
}

# expect PATTERN COMMAND... fails unless the command succeeds and prints a matching line.
expect() {
	local pattern=$1 output
	shift
	output=$("$@") || fail "$* failed"
	grep -Eq -- "$pattern" <<<"$output" || fail "$* printed no line like '$pattern':"$'\n'"$output"
	echo "ok  ${*//$scratch\//}"
}
