// The board of Quantum Nim, with the buttons that build a turn from gates.
import type { JSX } from "preact";
import { useStateFor } from "../hooks";
import { AWAITING_PREVIEW, Button, Reasons, sentenceOf } from "../parts/button";
import { type BoardProps, turnKey, useDraft } from "./board";
import { Chances, type Circuit, Sticks, Wires } from "./circuit";

type Measurement = Circuit & { move_number: number };

function MeasurementPanel({ measurement }: { measurement: Measurement }): JSX.Element {
  const { measured = "", returning_bit, move_number, assumed } = measurement;
  const back = [...measured].filter((bit) => bit === returning_bit).length;
  return (
    <section class="measurement" key={move_number}>
      <h3>
        Measured: {back === 0 ? "no stick" : back === 1 ? "1 stick" : `${back} sticks`} came back
        <small>after move {move_number}</small>
      </h3>
      <Wires circuit={measurement} />
      {assumed && <small>Only that number was recorded. These readings are one way to it.</small>}
    </section>
  );
}

export function QnimBoard(
  props: BoardProps<Circuit, { latest_chance?: Measurement }>,
): JSX.Element {
  const { table, control, bare } = props;
  const [gates, setGates] = useStateFor<string[]>(turnKey(table), []);
  const turn = gates.join(",");
  const draft = useDraft<Circuit>(props, turn);
  const hinted = useDraft<Circuit>(props, turn ? undefined : props.highlighted);
  const circuit = draft ?? table.scene;
  const sticks = <Sticks circuit={circuit} pending={table.scene.gates.length} hinted={hinted} />;
  if (bare) return sticks;

  const isReady = !turn || draft?.gesture === turn;
  const whyNoMove = !control && (props.whyNoMove ?? "It is not your turn.");
  const whyNoTurn = whyNoMove || (!turn && "Take a stick with a gate first.");
  const change = (next: string[]): void => {
    control?.clearError();
    setGates(next);
  };
  const measurement = table.last?.latest_chance;
  return (
    <>
      {table.scene.size > 0 && sticks}
      {!table.over && (
        <div class="tools">
          {table.scene.gate_types.map(({ gate, meaning }) => (
            <Button
              class="gate-button"
              whyDisabled={
                whyNoMove || (isReady ? sentenceOf(circuit.refused[gate]) : AWAITING_PREVIEW)
              }
              isReasonShown={isReady}
              onClick={() => change([...gates, gate])}
            >
              <b>{gate.toUpperCase()}</b> <small>{meaning}</small>
            </Button>
          ))}
          <Button
            class="primary"
            whyDisabled={whyNoTurn}
            onClick={() => control?.play({ move: turn })}
          >
            End turn
          </Button>
          <Button whyDisabled={whyNoTurn} onClick={() => change(gates.slice(0, -1))}>
            Put one back
          </Button>
          {control ? (
            <Reasons reasons={circuit.refused} />
          ) : (
            <small class="why">{props.whyNoMove}</small>
          )}
        </div>
      )}
      <div class="panels">
        {measurement && <MeasurementPanel measurement={measurement} />}
        {circuit.gates.length > 0 && (
          <>
            <section>
              <h3>The circuit</h3>
              <Wires circuit={circuit} />
            </section>
            <section>
              <h3>Sticks that would come back</h3>
              <Chances chances={circuit.chances} />
            </section>
          </>
        )}
      </div>
    </>
  );
}
