# shellcheck shell=bash
# Holds the #include lines of dali-dynamics/ to the table of layers in docs/architecture.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

faults=0
complain() {
  echo "$1" >&2
  faults=1
}

for folder in dali-dynamics/internal/*/; do
  layer=$(basename "$folder")
  # The last cell of its row names what it may include: layers, single headers, and Bullet.
  allowed=$(awk -F'|' -v name=" \`$layer/\` " '$2 == name { print $(NF - 1) }' docs/architecture.md)
  [[ -n $allowed ]] || complain "$folder has no row in docs/architecture.md"
  while IFS=: read -r file line header; do
    header=${header#*[<\"]} header=${header%[>\"]*}
    inside=${header#dali-dynamics/internal/}
    if [[ $inside != "$header" ]]; then
      [[ ${inside%%/*} == "$layer" || $allowed == *"\`${inside%%/*}/\`"* || $allowed == *"\`$inside\`"* ]]
    elif [[ $header =~ ^(Bullet|LinearMath|bt) ]]; then
      [[ $allowed == *Bullet* ]]
    else
      [[ $header != .* ]]
    fi || complain "$file:$line: $layer/ may not include $header"
  done < <(grep -rn '^#include' "$folder")
done

if grep -rnE '^#include <(Bullet|LinearMath|bt|dali-dynamics/(internal/|bullet\.h))' dali-dynamics/{public-api,dali*.h}; then
  complain "A public header reaches into Bullet or the internals"
fi
exit $faults
