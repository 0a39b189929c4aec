/-! Splits a certificate into lines of words, and reads words. It works on bytes, for speed. -/
namespace Pencil.Read

abbrev Word := ByteArray

def Word.text (word : Word) : String := (String.fromUTF8? word).getD "?"

def Word.keyword (word : Word) : String := word.text.toLower

def Word.isKeyword (word : Word) (keyword : String) : Bool :=
  word.size == keyword.utf8ByteSize && word.keyword == keyword

/-- Adds the words of the line that starts at `at_`, and returns the position of its end. -/
partial def scanLine (bytes : @& ByteArray) (start at_ : Nat) (words : Array Word) :
    Array Word × Nat :=
  let byte := if h : at_ < bytes.size then bytes[at_] else 10
  if byte > 32 then scanLine bytes start (at_ + 1) words else
  let words := if start < at_ then words.push (bytes.extract start at_) else words
  if byte == 10 then (words, at_) else scanLine bytes (at_ + 1) (at_ + 1) words

structure Input where
  read : IO ByteArray
  bytes : ByteArray := .empty
  position : Nat := 0
  line : Nat := 0

/-- Returns the next line that is neither blank nor a comment, or no words at the end of the
file. -/
partial def Input.next (input : Input) : IO (List Word × Input) := do
  let (words, stop) := scanLine input.bytes input.position input.position #[]
  if stop ≥ input.bytes.size then
    let more ← input.read
    if !more.isEmpty then
      let bytes := input.bytes.extract input.position input.bytes.size ++ more
      let hasMark := input.line == 0 && bytes.extract 0 3 == "\uFEFF".toUTF8
      return ← next { input with bytes, position := if hasMark then 3 else 0 }
    if words.isEmpty then return ([], input)
  let input := { input with position := stop + 1, line := input.line + 1 }
  if words[0]?.all (·[0]! == '#'.toUInt8) then input.next else return (words.toList, input)

def Word.split (word : Word) (separator : Char) : List Word := Id.run do
  let mut parts := #[]
  let mut start := 0
  for at_ in [:word.size + 1] do
    if word[at_]?.all (· == separator.toUInt8) then
      parts := parts.push (word.extract start at_)
      start := at_ + 1
  return parts.toList

def Word.nat (word : Word) : Except String Nat := do
  let mut value := 0
  for byte in word do
    if byte - 48 > 9 then throw s!"\"{word.text}\" is not a whole number"
    value := 10 * value + (byte - 48).toNat
  if word.isEmpty then throw "a number is missing"
  return value

def Word.natIn (word : Word) (low high : Nat) : Except String Nat := do
  let value ← word.nat
  if value < low || value > high then throw s!"{value} is not from {low} to {high}"
  return value

def expectBy (word : Word) : Except String Unit :=
  if word.isKeyword "by" then pure () else throw s!"expected \"by\", but found \"{word.text}\""

def Word.int (word : Word) : Except String Int :=
  word.text.toInt?.elim (throw s!"\"{word.text}\" is not a whole number") pure

end Pencil.Read
