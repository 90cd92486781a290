// The types that the JSDoc comments name. Only `make check-js` reads this file: no browser does.
// Whatever the API sends or takes is derived from its schema, which "trey-schema" is generated from.

import type { components, paths } from "trey-schema";

type Schemas = components["schemas"];

// From a path as the code writes it, such as `/matches/${id}?narrate=true`, to its operation.

type WithoutQuery<Path> = Path extends `${infer Bare}?${string}` ? Bare : Path;
type Segments<Path> = Path extends `${infer First}/${infer Rest}`
  ? [First, ...Segments<Rest>]
  : [Path];
type Pattern<Parts> = { [At in keyof Parts]: Parts[At] extends `{${string}}` ? string : Parts[At] };
type Routes = {
  [Route in keyof paths as Route extends `/api/v1${infer R}` ? R : never]: paths[Route];
};
type Patterns = { [Route in keyof Routes]: Pattern<Segments<Route>> };
/** A route with no parameter goes first, so that /players/me is not taken for /players/{id}. */
type RouteOf<Path> = Path extends keyof Routes
  ? Path
  : {
      [Route in keyof Routes]: Segments<Path> extends Patterns[Route] ? Route : never;
    }[keyof Routes];
type Operation<Verb extends Method, Path> = Routes[RouteOf<WithoutQuery<Path>>][Lowercase<Verb>];
type UnderMatch<Route> = Route extends `/matches/{id}/${infer Name}` ? Name : never;
type Json<Message> = Message extends { content: { "application/json": infer Data } } ? Data : never;
type Success<Op> = Op extends { responses: infer All } ? Json<All[keyof All & (200 | 201)]> : never;
type Sent<Op> = Op extends { requestBody?: never }
  ? Record<string, never>
  : Op extends { requestBody?: infer Message }
    ? Json<Message>
    : never;

/** A union in which a field of any member may be read, as undefined on the members without it. */
type FieldOf<Union> = Union extends unknown ? keyof Union : never;
type AnyOf<Union, All = Union> = Union extends unknown
  ? Union & { [Field in Exclude<FieldOf<All>, keyof Union>]?: never }
  : never;

/** Our own names for the parts of an answer that the schema leaves as a bare union. */
type Refinements = { rules: Rules; state: State; events: MatchEvent[] };
type Refined<Data> = Data extends { rules: Schemas["AnyRules"] }
  ? { [Field in keyof Data]: Field extends keyof Refinements ? Refinements[Field] : Data[Field] }
  : Data extends { results: (infer Item)[]; next: unknown }
    ? Page<Schemas["Event"] extends Item ? MatchEvent : Refined<Item>>
    : Data;

declare global {
  // The API

  type Schema<Name extends keyof Schemas> = Refined<Schemas[Name]>;
  type Method = "GET" | "POST" | "PATCH" | "DELETE";
  type Answer<Verb extends Method, Path> = Refined<Success<Operation<Verb, Path>>>;
  type RequestBody<Verb extends Method, Path> = Sent<Operation<Verb, Path>>;
  /** The path itself, if the schema has that route with that method. */
  type ApiPath<Verb extends Method, Path> = [Operation<Verb, Path>] extends [never]
    ? "a route of the API"
    : Path;
  type Page<Item> = { results: Item[]; next?: string };
  type ItemOf<List> = List extends Page<infer Item> ? Item : never;

  type Match = Schema<"Match">;
  /** An event of a type that is newer than this front end is shown by its `text` alone. */
  type MatchEvent = AnyOf<Exclude<Schemas["Event"], Schemas["UnknownEvent"]>>;
  type Rules = AnyOf<Schemas["AnyRules"]>;
  type State = AnyOf<Schemas["AnyState"]>;
  type Seat = Schema<"Seat">;
  type AwaitedMove = Schema<"Awaited">;
  type Variant = Schema<"Variant">;
  type League = Schema<"League">;
  type LeagueSummary = Schema<"LeagueSummary">;
  type Tournament = Schema<"Tournament">;
  type Round = Schema<"TournamentRound">;
  type Table = Schema<"TournamentTable">;
  type MemberReport = Schema<"Report">;
  type MoveName = Exclude<UnderMatch<keyof Routes>, "ticket">;
  type Move = <Name extends MoveName>(
    name: Name,
    body?: RequestBody<"POST", `/matches/{id}/${Name}`>,
  ) => Promise<void>;

  /** What a stream's messages hold, by name. The schema has no way to say. */
  interface StreamHandlers {
    connected?(connected: boolean): void;
    event?(event: MatchEvent): void;
    match?(match: Match): void;
    invitation?(match: Match): void;
    turn?(match: Match): void;
    ended?(match: Match): void;
    change?(change: Schema<"LeagueChange">): void;
  }

  // This device

  type Account = Pick<Schema<"PlayerWithToken">, "id" | "name" | "token">;
  /** What this device saw of a match's dice while the match ran. Its salts are by seat. */
  type DiceNote = { id: string; commitment: string; salts: Record<number, string> };
  type Stored = { player: Account; notebook: DiceNote[]; "recovery-put-off": number };

  // Drawing

  /** Whatever `h` takes as a child. Null, undefined and false are left out. */
  type Content = Node | string | number | boolean | null | undefined | Content[];
  type Action = () => unknown;
  type FieldEvent = Event & { target: HTMLInputElement };
  interface Attributes {
    [name: string]: unknown;
    onclick?(event: MouseEvent & FieldEvent & { currentTarget: HTMLElement }): unknown;
    oninput?(event: FieldEvent): unknown;
    onchange?(event: FieldEvent): unknown;
  }

  /** What the router gives a screen. */
  interface Stage {
    id: string;
    query: URLSearchParams;
    /** Aborts when the player goes elsewhere. */
    signal: AbortSignal;
    /** Draws the screen, and may be called as often as it likes. */
    show(title: string, ...nodes: Content[]): void;
  }
  type ScreenFunction = (stage: Stage) => unknown;

  // The table

  /** All that a table is drawn from. Only a live table has the optional fields. */
  interface View {
    match: Match;
    game: Game;
    /** Every event, and then only those that were not taken back. */
    log: MatchEvent[];
    events: MatchEvent[];
    recap: Recap;
    /** The seats that this device moves for. */
    held: number[];
    draft: Draft;
    /** True of an earlier moment of the match, in which nobody can move. */
    past?: boolean;
    move?: Move;
    redraw?(): void;
    league?: League;
    code?: string;
    variantName?: string;
    offline?: boolean;
  }

  /** A half-made choice, which lasts for as long as the same move is awaited. */
  interface Draft {
    moment?: string;
    faces?: number[];
    picked?: Set<number>;
    advice?: Schema<"KeepOption">[];
    to?: number[];
    invited?: number[];
    copied?: boolean;
  }

  /** The table after some events, and the seat whose dice lie on it. */
  type Recap = { state: Partial<State>; seat: number };
  type ThreesRecap = Recap & {
    /** The positions that were just kept, and each seat's dice in this round. */
    picked: number[];
    hands: number[][];
    /** During a roll-off, the totals that led to it. */
    tie: { totals: number[]; event: MatchEvent };
  };

  type Threes = { rules: Schemas["ThreesRules"]; state: Schemas["ThreesState"] };
  type ThreeMan = { rules: Schemas["ThreeManRules"]; state: Schemas["ThreeManState"] };
  type ViewOf<Its> = Omit<View, "match"> & { match: Omit<Match, keyof Its> & Its };
  type ThreesView = ViewOf<Threes> & { recap: ThreesRecap };
  type ThreeManView = ViewOf<ThreeMan>;

  /** What the felt says, and the buttons under it. */
  interface Controls {
    prompt?: string;
    warning?: string;
    nodes?: Content;
    extras?: Content;
    /** True if this device is to move. */
    ours?: boolean;
    /** Actions by key, which work while the focus is on the felt or the controls. */
    keys?: Record<string, Action>;
  }

  interface Game<Its extends View = View> {
    name: string;
    blurb: string;
    hasBots: boolean;
    mostSeats?: number;
    /** The option that says how long a match is, and its label. */
    length(rules: Rules): { option: "target" | "laps"; label: string };
    lengthInWords(rules: Rules): string;
    /** The round, in words. */
    stage(match: Match): string;
    seats(view: Its): Content;
    felt(view: Its): Content;
    /** By awaited action. */
    controls: Record<string, { of(view: Its, awaited: AwaitedMove): Controls }["of"]>;
    /** What a seat may do out of turn. */
    extras(view: Its): Content;
    recap(match: Match, events: MatchEvent[]): Recap;
  }

  // Other screens

  /** A tournament with its started rounds, and its entrants' names by player's id. */
  interface Night {
    league: LeagueSummary;
    tournament: Tournament;
    rounds: Round[];
    names: Map<string, string>;
    /** The league's latest that are pending or rejected, of those that the player may see. */
    reports: MemberReport[];
    standings?: Schema<"TournamentStanding">[];
    reload(): Promise<void>;
  }
}
