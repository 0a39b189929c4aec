// The board of Sprouts. It draws spots and curves, and sends strokes or selected spots as gestures.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStateFor } from "../hooks";
import { AWAITING_PREVIEW, Button } from "../parts/button";
import { type BoardProps, pressable, turnKey, useDraft } from "./board";
import { type Point, smoothPath, type Spot, type SproutsScene, useAnimatedScene } from "./curves";
import { range } from "./grid";
import { placeOf, usePaperInput } from "./paper-input";
import {
  afterKey,
  afterWheel,
  isZoomed,
  PAPER,
  showing,
  type View,
  WHOLE_PAPER,
  ZoomButtons,
} from "./paper-view";
import "../styles/sprouts.css";

interface Curve {
  curve: Point[];
  ways: number;
  enclosable: number[];
}

/** A curve that is chosen by selecting its two ends instead of by drawing. */
interface Pick {
  from: number;
  to?: number;
  way: number;
  enclosed: number[];
}

function SpotMark({ spot, radius }: { spot: Spot; radius: number }): JSX.Element {
  if (spot.lives === 0) return <circle class="dead" r={radius} />;
  return (
    <>
      <circle class="halo" r={radius * 1.9} />
      <circle class="live" r={radius} />
      {range(spot.lives).map((life) => (
        <circle
          class="life"
          r={radius * 1.32}
          style={{ "--pen": radius / 4.5 }}
          pathLength={360}
          stroke-dasharray="96 264"
          transform={`rotate(${life * 120 - 138})`}
        />
      ))}
      <text font-size={radius * 1.15}>{spot.number}</text>
    </>
  );
}

// Returns the smallest square around the drawing, for a picture without controls.
function frameOf({ spots, lines }: SproutsScene): View {
  const points = [...lines.flat(), ...spots.map(({ x, y }): Point => [x, y])];
  if (points.length === 0) return WHOLE_PAPER;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const side = Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)) + 130;
  const start = (all: number[]): number => (Math.min(...all) + Math.max(...all) - side) / 2;
  return { left: start(xs), top: start(ys), side };
}

export function SproutsBoard(props: BoardProps<SproutsScene>): JSX.Element {
  const { table, control, bare } = props;
  const turn = turnKey(table);
  const scene = useAnimatedScene(table.scene, table.start, turn);
  const [pick, setPick] = useStateFor<Pick | null>(turn, null);
  const [ink, setInk] = useStateFor<Point[]>(turn, []);
  const [isRefused, setRefused] = useState(false);
  const [view, setView] = useState(WHOLE_PAPER);
  const join =
    pick?.to === undefined
      ? undefined
      : `join ${pick.from} ${pick.to} ${pick.way} ${pick.enclosed.join(" ")}`;
  const draft = useDraft<Curve>(props, join ?? props.highlighted);

  const tap = (spot: Spot | undefined): void => {
    control?.clearError();
    if (!spot) return setPick(null);
    const { number } = spot;
    if (pick && pick.to === undefined) return setPick({ ...pick, to: number });
    if (!pick || !draft?.enclosable.includes(number))
      return setPick({ from: number, way: 0, enclosed: [] });
    const enclosed = pick.enclosed.includes(number)
      ? pick.enclosed.filter((other) => other !== number)
      : [...pick.enclosed, number];
    setPick({ ...pick, enclosed });
  };

  const pointerHandlers = usePaperInput({
    view,
    changeView: setView,
    spots: scene.spots,
    canDraw: !!control,
    onInk: (points) => {
      if (points.length === 0) control?.clearError();
      setRefused(false);
      setInk(points);
    },
    onTap: tap,
    onStroke: async (points) => {
      setPick(null);
      await control?.play({ gesture: `stroke ${points.flat().join(" ")}` });
      // If the move was played, the new turn has cleared the ink.
      setRefused(true);
    },
  });
  const changeViewBy = (event: Event, next: View | undefined): void => {
    if (!next) return;
    event.preventDefault();
    setView(next);
  };
  const show = ({ x, y }: Spot): void => setView((old) => showing(old, [x, y]));

  useEffect(() => setView(WHOLE_PAPER), [table.start]);
  // A new move is brought into view.
  useEffect(() => {
    const spot = table.scene.spots.at(-1);
    if (spot && table.moves.length > 0) show(spot);
  }, [turn]);

  const { left, top, side } = bare ? frameOf(scene) : view;
  // In a small picture the spots are enlarged, so that their numbers can be read.
  const radiusOf = ({ radius }: Spot): number => (bare ? (radius * side) / 620 : radius);
  const newest = table.moves.length > 0 ? scene.lines.length - 2 : Infinity;
  return (
    <>
      <svg
        viewBox={`${left} ${top} ${side} ${side}`}
        class={`paper ${control || isZoomed(view) ? "draggable" : ""} ${isZoomed(view) ? "zoomed" : ""}`}
        role="group"
        aria-label="The paper"
        style={{ "--pen": bare ? side / 90 : Math.sqrt(side * PAPER) / 190 }}
        {...(!bare && {
          ...pointerHandlers,
          tabindex: 0,
          "aria-keyshortcuts": "+ - 0 ArrowLeft ArrowRight ArrowUp ArrowDown",
          onWheel: (event) => changeViewBy(event, afterWheel(view, event, placeOf(event))),
          onKeyDown: (event) =>
            event.key === "Escape" ? setPick(null) : changeViewBy(event, afterKey(view, event)),
        })}
      >
        {scene.lines.map((line, at) => (
          <path
            key={at}
            d={smoothPath(line)}
            pathLength={1}
            class={`line ${at >= newest ? `newest half-${at - newest}` : ""}`}
          />
        ))}
        {draft && <path class="draft" d={smoothPath(draft.curve)} />}
        {ink.length > 1 && <path class={`ink ${isRefused ? "refused" : ""}`} d={smoothPath(ink)} />}
        {scene.spots.map((spot) => {
          const isPicked = spot.number === pick?.from || spot.number === pick?.to;
          const isEnclosed = pick?.enclosed.includes(spot.number);
          const label = `Spot ${spot.number}, ${spot.lives} ${spot.lives === 1 ? "life" : "lives"}`;
          return (
            <g
              class={`spot ${isPicked ? "picked" : ""} ${isEnclosed ? "enclosed" : ""}`}
              transform={`translate(${spot.x} ${spot.y})`}
              {...(control &&
                spot.lives > 0 && {
                  ...pressable(label, () => tap(spot)),
                  "aria-pressed": isPicked || isEnclosed,
                  onFocus: (event) => event.currentTarget.matches(":focus-visible") && show(spot),
                })}
            >
              <SpotMark spot={spot} radius={radiusOf(spot)} />
            </g>
          );
        })}
      </svg>
      {!bare && (
        <div class="paper-tools">
          <div class="tools">
            {join && draft && pick ? (
              <>
                <Button
                  class="primary"
                  whyDisabled={draft.gesture !== join && AWAITING_PREVIEW}
                  onClick={() => control?.play({ gesture: join })}
                >
                  Draw {draft.move}
                </Button>
                {draft.ways > 1 && (
                  <button onClick={() => setPick({ ...pick, way: pick.way + 1 })}>
                    Another way
                  </button>
                )}
                <button onClick={() => setPick(null)}>Cancel</button>
                {draft.enclosable.length > 0 && <small>Pick other spots to go round them.</small>}
              </>
            ) : (
              control && (
                <small>
                  {pick && !join
                    ? "Now pick where the curve ends. The same spot makes a loop."
                    : "Draw from spot to spot, or pick two spots."}
                  {isZoomed(view) && " Drag the blank paper to move it."}
                </small>
              )
            )}
          </div>
          <ZoomButtons view={view} onChange={setView} />
        </div>
      )}
    </>
  );
}
