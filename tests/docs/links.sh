# shellcheck shell=bash
# Checks that each relative link of the given pages leads to a file, and to a heading where it names one.
set -euo pipefail

without_code_blocks() {
  awk '/^ *```/ { code = !code; print ""; next } { print code ? "" : $0 }' "$1"
}

# Prints the anchors that GitHub gives to a page's headings.
anchors() {
  without_code_blocks "$1" | sed -nE 's/^#+ +//p' | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9 _\n-' | tr ' ' - |
    awk '{ print seen[$0]++ ? $0 "-" seen[$0] - 1 : $0 }'
}

# Prints `line:target` for each link and image.
links() {
  # shellcheck disable=SC2016
  without_code_blocks "$1" | sed 's/`[^`]*`//g' | grep -noE '\]\([^) ]+|(src|href)="[^"]+|^\[[^]]+\]: +[^ ]+' |
    sed -E 's/^([0-9]+):(\]\(|[a-z]+="|\[[^]]+\]: +)/\1:/'
}

checked=0 broken=0
for page in "$@"; do
  while IFS=: read -r line link; do
    [[ ! $link =~ ^[a-z]+: ]] || continue
    path=${link%%#*}
    target=$(dirname "$page")/${path:-$(basename "$page")}
    checked=$((checked + 1))
    if [[ ! -e $target ]]; then
      echo "$page:$line: there is no $path"
    elif [[ $link == *#* && $target == *.md ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); then
      echo "$page:$line: no heading matches $link"
    else
      continue
    fi
    broken=$((broken + 1))
  done < <(links "$page")
done
echo "$checked links, of which $broken are broken"
((checked > 0 && broken == 0))
