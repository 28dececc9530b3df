// The types that the page's scripts share, besides its messages.

/** What an element is made from. Whatever is empty or false is left out. */
type Child = Node | string | false | 0 | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined>;
type ZoneItem = Wire.Pile | Wire.Gauge | Wire.Fact | Wire.OpenHand;
/** A gesture that has yet to be given its revision. */
type Deed = Omit<Wire.Gesture, "revision">;

interface Window {
  isBrowserTooOld?: boolean;
}

interface Document {
  wasDiscarded?: boolean;
}
