// Opens a game from a file, and saves one in each format that can hold it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { downloadText, post } from "../api";
import { useAction } from "../hooks";
import { linkTo } from "../links";
import { Problem } from "../parts/notices";
import { readRecord } from "../parts/record-file";
import type { Game } from "../types";

const FORMAT_NAMES: Record<string, string> = { txt: "a record", sgf: "SGF", psq: ".psq" };

/** The last file's start, and its moves that joined that start. It outlives a change of game. */
let opened: { start: string; joined?: number } | undefined;

interface FileButtonProps {
  label: string;
  onFile(file: File): unknown;
}

export function FileButton({ label, onFile }: FileButtonProps): JSX.Element {
  const onChange = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    currentTarget.value = "";
  };
  return (
    <label class="button">
      {label}
      <input type="file" class="visually-hidden" onChange={onChange} />
    </label>
  );
}

export function GameFiles({ game, formats }: { game: Game; formats: string[] }): JSX.Element {
  const { run, problem } = useAction(JSON.stringify(game));
  const [last, setLast] = useState(opened);
  const open = async (file: File): Promise<void> => {
    const page = location.hash;
    // A Gomoku file that names no rules gets those of the Gomoku board on the page.
    const read = await readRecord(file, formats.includes("sgf") ? game.flags : {});
    if (location.hash !== page) return;
    setLast((opened = { start: read.start, joined: read.moves_in_start }));
    location.hash = linkTo("explore", read);
  };
  const save = async (format: string): Promise<void> => {
    const { text } = await post<{ text: string }>("/records/write", { ...game, format });
    downloadText(`pencil-${game.game}.${format}`, text);
  };
  return (
    <>
      <div class="row wrap">
        <FileButton label="Open a game" onFile={(file) => run(() => open(file))} />
        {formats.map((format) => (
          <button onClick={() => run(() => save(format))}>
            Save as {FORMAT_NAMES[format] ?? format}
          </button>
        ))}
      </div>
      {last?.joined && last.start === game.start && (
        <small>
          The colours do not alternate throughout, so the game starts after the file's move{" "}
          {last.joined}.
        </small>
      )}
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}
