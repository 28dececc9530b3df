// Written by `python -m tools.phones.page_types`. Don't edit it.

declare namespace Wire {
  interface Admission {
    token: string;
  }

  interface Bank {
    seat: number;
    name: string;
    colour: string;
    is_running: boolean;
    has_fallen: boolean;
  }

  interface Beaten {
    number: number;
    pile: string;
    text: string;
    colour: string;
  }

  interface Chair {
    is_free: boolean;
    is_empty: boolean;
    profile: string;
    avatar: Person;
    partner: string;
  }

  interface Choice {
    name: string;
    label: string;
    about: string;
    question: string;
  }

  interface Claim {
    id: string;
    seat?: null | number;
    profile?: string;
    name?: string;
    face?: string;
  }

  interface CloseUp {
    title: string;
    about: Array<string>;
    rows: Array<SpreadPile>;
  }

  interface Course {
    title: string;
    targets: Array<string>;
    boss: Person | null;
    rule: Treat | null;
  }

  type Face = [card: string, name: string];

  interface Fact {
    type: "fact";
    fact: string;
  }

  interface Gauge {
    type: "gauge";
    label: string;
    name: string;
    figure: number;
    goal: number;
    note: string;
    colour: string;
  }

  interface Gesture {
    revision: number;
    source?: string;
    card?: string;
    target?: string;
    is_discard?: boolean;
    action?: "continue" | "hint" | "move" | "offer" | "pause" | "prefer" | "redo" | "resign" | "resume" | "stand_up" | "undo";
    depth?: number;
    offer?: string;
    language?: string;
    wants_log?: boolean;
  }

  interface GivenAward {
    winners: string;
    title: string;
    reason: string;
  }

  interface Hand {
    pile: string;
    cards: Array<Face>;
  }

  interface HintStep {
    source: string;
    card: string;
    target: string;
  }

  interface JoinChoices {
    game: string;
    chairs: Array<Chair>;
    people: Array<KnownPerson>;
    rarest_faces: Array<string>;
    can_wait: boolean;
    refusal: string;
  }

  interface KnownPerson {
    id: string;
    avatar: Person;
  }

  interface Line {
    text: string;
    colour: string;
    is_move: boolean;
    number: number;
  }

  interface Message {
    serial?: number;
    view?: PhoneView;
    number?: number;
    answer?: string;
    close?: number;
  }

  interface OpenHand {
    type: "open_hand";
    label: string;
    name: string;
    colour: string;
    cards: Array<Face>;
  }

  interface Owner {
    seat: number;
    hand_size: null | number;
    has_turn: boolean;
    badge: string;
  }

  interface Person {
    name: string;
    portrait: string;
    initial: string;
    colour: string;
    role: string;
  }

  interface PhoneView {
    revision: number;
    game: string;
    rules: string;
    language: string;
    pack: string;
    back: string;
    table: string;
    reduced_motion: boolean;
    seat: null | number;
    me: Person;
    status: string;
    tone: "" | "alert" | "hint";
    zones: Record<string, Array<Fact | Gauge | OpenHand | Pile>>;
    hand: Hand;
    last_trick: Array<TrickCard>;
    has_turn: boolean;
    picks: Record<string, Pick>;
    pass_label: string;
    cuts: number;
    hint: Array<HintStep>;
    tools: Record<string, boolean>;
    can_take_back: boolean;
    is_paused: boolean;
    is_deal_over: boolean;
    hides_cards: boolean;
    join_path: string;
    news: Array<Line>;
    log: Array<Line> | null;
    sheet: Sheet | null;
    last_score: Sheet | null;
    last_awards: Sheet | null;
    leave: Choice | null;
    stand_in: Choice | null;
    run: Run | null;
    race: Race | null;
    banks: Array<Bank>;
    clocks: Array<number>;
    clock: null | number;
    cut_seconds: null | number;
  }

  interface Pick {
    targets: Array<string>;
    is_playable: boolean;
    prompt: string;
    badge: string;
    score: string;
  }

  interface Pile {
    type: "pile";
    pile: string;
    cards: Array<Face>;
    label: string;
    name: string;
    title: string;
    note: string;
    empty: string;
    sign: string;
    colour: string;
    is_static: boolean;
    is_past: boolean;
    owner: Owner | null;
    aside: Array<[Face | null, number]>;
    opens: CloseUp | null;
  }

  interface Race {
    count: number;
    rest_ms: number;
    beaten: Beaten | null;
  }

  interface RuleBlock {
    kind: "heading" | "list" | "paragraph" | "table";
    rows: Array<Array<string>>;
  }

  interface RuleSheet {
    title: string;
    summary: Array<RuleBlock>;
    rules: Array<RuleBlock>;
  }

  interface Run {
    tables_dealt: number;
    title: string;
    goal: string;
    progress: string;
    share: number;
    money: string;
    lives: number;
    standing: string;
    tray: Array<Treat>;
    rule: Treat | null;
    plays: number;
    play: Working | null;
    play_values: Array<[string, string]>;
    meal: Array<Course>;
    stall: Stall | null;
  }

  interface Sheet {
    kind: "result" | "score" | "stall";
    title: string;
    verdict: string;
    sides: Array<Side>;
    lines: Array<SumLine>;
    winners: Array<Person>;
    has_won: boolean;
    honours: Array<string>;
    tally: Array<TallyPlace>;
    awards: Array<GivenAward>;
    offers: Array<Choice>;
    note: string;
  }

  interface Side {
    name: string;
    colour: string;
  }

  interface SpreadPile {
    label: string;
    cards: Array<Face>;
  }

  interface Stall {
    earnings: Array<[string, string]>;
    wares: Array<Treat>;
    restock: TreatChoice | null;
    advice: string;
  }

  interface SumLine {
    label: string;
    figures: Array<null | number>;
    is_total: boolean;
  }

  interface TallyPlace {
    place: number;
    avatar: Person;
    points: string;
  }

  interface Treat {
    picture: string;
    title: string;
    about: string;
    notes: Array<string>;
    is_snack: boolean;
    is_faded: boolean;
    has_fired: boolean;
    choices: Array<TreatChoice>;
  }

  interface TreatChoice {
    name: string;
    label: string;
    about: string;
    question: string;
    caption: string;
    icon: string;
    card: Face | null;
    is_refused: boolean;
  }

  interface TrickCard {
    card: Face;
    name: string;
    colour: string;
    notes: Array<string>;
    has_won: boolean;
  }

  interface Visit {
    token?: string;
    claim?: string;
  }

  interface Working {
    steps: Array<[string, string]>;
    base: string;
    mult: string;
    points: string;
    name: string;
  }
}
