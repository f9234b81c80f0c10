# Reads the strings, comments and braces of agnos.json, one a line. For `hookBridge.installFrom`,
# prints that value as one shell word, and then the same word escaped for a JSON string.
in_comment { in_comment = !/\*\//; next }
/^\/\*/ { in_comment = !/..\*\/$/; next }
/^\/\// { next }
$0 == "{" { owner[++depth] = key }
$0 == "}" { depth-- }
$0 == ":" { key = last }
last == ":" && depth == 2 && owner[2] == "\"hookBridge\"" && key == "\"installFrom\"" {
  if (length() > 2002 || !/^"([] !#-[^-~]|\\["\\\/])+"$/ || /^"-/) exit
  word = json = /^"(https?|ssh):/ && !/[.](whl|zip|gz)("$|#)/ ? "git+" : ""
  for (at = 2; at < length(); at++) {
    if ((c = substr($0, at, 1)) == "\\") c = substr($0, ++at, 1)
    if (++count > 1000) exit
    word = word (c == "\047" ? "\047\\\047\047" : c)
    json = json (c == "\047" ? "\047\\\\\047\047" : c == "\\" || c == "\"" ? "\\" c : c)
  }
  if (word ~ /:\/\/[^\/]*:[^\/]*@/ || word ~ /https?:\/\/([^\/]*@|.*[?])/) exit
  print "\047" word "\047"
  print "\047" json "\047"
  exit
}
{ last = $0 }
