// The app's frame: its header and theme switch, and the choice of a page from the address.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasServer } from "./api";
import { dropTapsAcrossPages } from "./double-taps";
import { GAMES } from "./games";
import { gameIn } from "./links";
import { Explore } from "./pages/explore";
import { Home } from "./pages/home";
import { NewGame } from "./pages/new-game";
import { Online } from "./pages/online";
import { LatestGame, Play } from "./pages/play";
import { YourGames } from "./pages/your-games";
import { Placeholder } from "./parts/notices";
import { useSavedList } from "./parts/saved-list";
import { Upgraded } from "./parts/upgraded";
import { load, save } from "./storage";

function pageFor(page: string, name: string, query: URLSearchParams): JSX.Element {
  const presentation = Object.hasOwn(GAMES, name) ? GAMES[name] : undefined;
  const game = gameIn(name, query, presentation?.starts[0]?.[0] ?? "");
  if (page === "") return <Home />;
  if (page === "games") return <YourGames />;
  if (page === "room" && !hasServer)
    return (
      <Placeholder>Rooms need a server, and this copy of Pencil runs without one.</Placeholder>
    );
  if (page === "room") return <Online id={name} />;
  if (page === "play") return name ? <Play id={name} /> : <LatestGame />;
  if (page === "new" && presentation)
    return (
      <Upgraded
        key={String(query)}
        game={game}
        page={(first) => <NewGame presentation={presentation} first={first} />}
      />
    );
  if (page === "explore" && presentation)
    return (
      <Upgraded
        game={game}
        page={(current) => <Explore presentation={presentation} game={current} />}
      />
    );
  return <Placeholder>There is nothing at this address.</Placeholder>;
}

function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(load("theme"));
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = isDark ? "light" : "dark";
  const change = (): void => {
    save("theme", other);
    setTheme(other);
  };
  return (
    <button class="quiet" onClick={change} aria-label={`Use the ${other} theme`}>
      <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="2" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}

function YourGamesLink(): JSX.Element | null {
  return useSavedList().length > 0 ? <a href="#/games">Your games</a> : null;
}

export function App(): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(dropTapsAcrossPages, []);
  const [path = "", query] = hash.split("?");
  const [, page = "", name = ""] = path.split("/");

  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <>
      <header>
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="28" height="28" />
          Pencil
        </a>
        <nav aria-label="Main">
          <a href="#/">Games</a>
          <YourGamesLink />
          <ThemeSwitch />
        </nav>
      </header>
      <main key={path} ref={main} tabIndex={-1}>
        {pageFor(page, name, new URLSearchParams(query))}
      </main>
    </>
  );
}
