// The heading of a game's page, and the rules in force as the server words them.
import type { JSX } from "preact";
import type { Table } from "../types";

export function RuleNames({ names }: { names: (string | undefined)[] }): JSX.Element {
  return (
    <ul class="rule-names" aria-label="Rules in force">
      {names.map((name) => name && <li>{name}</li>)}
    </ul>
  );
}

export function RuleSummary({ table }: { table: Table }): JSX.Element {
  return (
    <p class="rule-summary">
      <b>In this game:</b> {table.rule_summary.join(" ")}
    </p>
  );
}

interface GameHeadingProps {
  title: string;
  table?: Table;
  status?: string;
}

export function GameHeading({ title, table, status }: GameHeadingProps): JSX.Element {
  const variant = table?.variant === title ? undefined : table?.variant;
  return (
    <div class="heading">
      <h1>{title}</h1>
      <p role="status" class={`status ${table?.over ? "over" : ""}`}>
        {status}
      </p>
      {table?.reason && <p class="reason">{table.reason}</p>}
      {table && <RuleNames names={[variant, ...table.rule_names]} />}
    </div>
  );
}
