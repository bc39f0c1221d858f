# Writes the ```cpp blocks of the given pages into the current folder. docs/contributing.md has the rules.
#   <component>.<page>-<n>.cpp            a whole program, as it stands
#   <component>.fragments-<component>.cpp all other blocks, each in a namespace of its own

BEGIN {
  STANDARD = "algorithm array cmath cstdint cstdio functional iostream map memory optional set string " \
             "unordered_map unordered_set vector"
  NAMES = "extern Stage stage;\nextern DynamicsWorld world;\nextern Actor actor, other;\n" \
          "extern DynamicsBody body;\nextern DynamicsBodyConfig config;\n"
  # The same names again, since a lambda can capture only local ones.
  LOCALS = "Stage stage, DynamicsWorld world, Actor actor, Actor other, DynamicsBody body, DynamicsBodyConfig config"
}

FNR == 1 {
  page = FILENAME
  sub(/.*\//, "", page)
  sub(/\.md$/, "", page)
}

!inside && /^ *```(cpp|c\+\+) *$/ {
  inside = 1
  indent = index($0, "`")
  origin = "#line " (FNR + 1) " \"" FILENAME "\"\n"
  whole = code = ""
  isProgram = definesFunction = startsWithType = hasCode = includeCount = 0
  component = "DaliDynamics"
  next
}

inside && /^ *``` *$/ {
  inside = 0
  if (isProgram) {
    printf "%s%s", origin, whole > (component "." page "-" (++programs[page]) ".cpp")
  } else {
    AddFragment()
  }
  next
}

inside { ReadLine(substr($0, indent)) }

END {
  for (component in fragments) {
    unit = component ".fragments-" component ".cpp"
    print "#include <dali-dynamics/dali-dynamics.h>" > unit
    count = split(STANDARD, headers, " ")
    for (i = 1; i <= count; i++) {
      print "#include <" headers[i] ">" > unit
    }
    printf "%susing namespace DaliDynamics;\n%s%s", included[component], NAMES, fragments[component] > unit
  }
}

function ReadLine(line) {
  whole = whole line "\n"
  if (line ~ /^#include/) {
    includes[++includeCount] = "#line " FNR " \"" FILENAME "\"\n" line "\n"
    code = code "\n"
    if (line ~ /<(dali-dynamics\/qt\/|Q)/) {
      component = "Qt"
    } else if (line ~ /<dali-dynamics\/gtk\//) {
      component = "Gtk"
    } else if (line ~ /<dali-dynamics\/bullet\.h/) {
      component = "Bullet"
    } else if (line ~ /<dali-dynamics\/sdl\//) {
      component = "Sdl"
    } else if (line ~ /<dali-dynamics\/cairo\// && component == "DaliDynamics") {
      component = "Cairo"
    }
    return
  }

  code = code line "\n"
  if (line ~ /^int main *\(/) {
    isProgram = 1
  }
  # A return type and a name at the margin, then parameters and a brace.
  if (line ~ /^[A-Za-z_][A-Za-z0-9_:<>,&* ]* [A-Za-z_][A-Za-z0-9_:]*\([^[]*\)( const)? [{]/ && line !~ /^else /) {
    definesFunction = 1
  }
  if (!hasCode && line !~ /^ *(\/\/|using namespace |$)/) {
    hasCode = 1
    startsWithType = line ~ /^(class|struct|template|namespace) /
  }
}

function AddFragment(   i, text) {
  for (i = 1; i <= includeCount; i++) {
    included[component] = included[component] includes[i]
  }
  text = origin code
  if (!startsWithType && !definesFunction) {
    text = "void Fragment(" LOCALS ") {{\n" text "}}\n"
  }
  fragments[component] = fragments[component] "namespace Block" (++blocks) " {\n" text "}\n"
}
