# Builds the examples and runs them as examples/README.md does. Spark's is left out.
source .ci/common.sh

go build -o "$scratch/" ./examples/...

expect '^peso$' "$scratch/analogy"
expect '^1	4	' "$scratch/duplicates" <examples/duplicates/comments.txt
expect '^cycling$' "$scratch/sensors" examples/sensors/{train,test}.csv
expect '^billing	' "$scratch/embed" 'I was charged twice for my subscription'
expect '^de	' "$scratch/subset" 'Servus' de-AT

# The server picks a free port, and prints its address once it listens.
exec 3< <(exec timeout 60 "$scratch/http" -listen 127.0.0.1:0)
server=$!
trap 'kill "$server"; rm -rf "$scratch"' EXIT
read -r -u 3 url
expect '"label":"fr"' curl -fsS --noproxy '*' --data-binary 'Où est la gare la plus proche ?' "$url"
