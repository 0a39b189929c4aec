import Pencil.Read.MnkStep
import Pencil.Read.Tactics

/-!
The program `pencil-verify`. It reports success only with a proof of the claim in hand, and prints
the claim that this is a proof of.
-/
open Pencil Read

def failAt {A : Type} (input : Input) (message : String) : IO A :=
  throw (.userError s!"line {input.line}: {message}")

@[inline] def orFailAt {A : Type} (input : Input) : Except String A → IO A
  | .ok value => pure value
  | .error message => failAt input message

def readField (input : Input) (name : String) : IO (List Word × Input) := do
  let (first :: words, input) ← input.next | failAt input "the file has been cut short"
  if !first.isKeyword name then failAt input s!"expected \"{name}\", but found \"{first.text}\""
  return (words, input)

/-- Runs `step` on the state for each numbered line, and returns the last state and their number. -/
@[specialize] partial def foldSteps {State : Type}
    (step : State → Word → List Word → Except String State)
    (input : Input) (done : Nat) (state : State) : IO (State × Nat) := do
  let (number :: kind :: words, input) ← input.next | failAt input "the file has been cut short"
  if number.isKeyword "end" then
    if kind.nat.toOption != some done || !words.isEmpty
      then failAt input s!"the last line should be \"end {done}\""
    let ([], _) ← input.next | failAt input "there is more after the end"
    return (state, done)
  if number.nat.toOption != some (done + 1) then
    failAt input s!"expected step {done + 1}, but found \"{number.text}\""
  match step state kind words with
  | .ok state => foldSteps step input (done + 1) state
  | .error message => failAt input s!"step {done + 1}: {message}"

def verifyMnk (claim : Mnk.Claim) (layout : Layout) (input : Input) :
    IO (PLift claim.IsTrue × Nat) := do
  let ((checker, _), steps) ← foldSteps (input := input) (done := 0)
    (state := (Mnk.Checker.start claim, ({ layout } : Place))) fun (checker, place) kind words => do
      let (step, place) ← readStep claim place kind words
      return (← checker.step step, place)
  return (← IO.ofExcept checker.finish, steps)

def verifyTactics (claim : Tactics.Claim) (input : Input) : IO (PLift claim.IsTrue × Nat) := do
  let (known, steps) ← foldSteps (Read.Tactics.readStep claim) input 0 {}
  if accepted : Tactics.check claim known.table.planner
    then return (⟨Tactics.check_sound accepted⟩, steps)
  else throw (.userError "the steps do not prove the outcome that is claimed")

def verify (input : Input) : IO Unit := do
  let (version, input) ← readField input "pencil-proof"
  if ![["1"], ["2"], ["3"]].contains (version.map (·.text))
    then failAt input "this checker reads versions 1 to 3"
  let (game, input) ← readField input "game"
  let (rules, input) ← readField input "rules"
  let (position, input) ← readField input "position"
  let (claimed, input) ← readField input "claim"
  let (outcome, move) := claimed.span (!·.isKeyword "move")
  let (proved, steps) ← match game.map (·.keyword) with
    | ["mnk"] => do
      let (claim, layout) ← IO.ofExcept (readClaim rules position outcome)
      pure (describeClaim claim, (← verifyMnk claim layout input).2)
    | ["tactics"] => do
      let claim ← IO.ofExcept (Read.Tactics.readClaim rules position outcome)
      pure (Read.Tactics.describeClaim claim, (← verifyTactics claim input).2)
    | _ => throw (.userError "this checker knows only the games mnk and tactics")
  IO.println s!"{proved}\nThe claim is proved: {steps} steps verified."
  if !move.isEmpty then IO.println "The best move is not verified here; pencil check proves it."

def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | do
    IO.eprintln "Usage: pencil-verify FILE"
    return 2
  -- zstd passes a file through unchanged if it is not compressed.
  let zstd ← IO.Process.spawn { cmd := "zstd", args := #["-dcfq", "--", path], stdout := .piped }
  let read := do
    let bytes ← zstd.stdout.read 1048576
    if bytes.isEmpty then
      if (← zstd.wait) != 0 then throw (.userError s!"zstd cannot read {path}")
    return bytes
  try
    verify { read }
    return 0
  catch error =>
    IO.eprintln s!"The claim is not proved: {error}"
    return 1
