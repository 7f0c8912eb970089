// The lines between a graph's nodes, as smooth curves.

/** A place as how far it is along the flow of the graph, and how far across it. */
export interface Station {
  along: number;
  across: number;
}

export interface Waypoint extends Station {
  /** For one between two ranks of nodes, which is free to move across: how much room it takes up. */
  room?: number;
  isLabel?: boolean;
}

const CLEARANCE = 4;

/**
 * Moves each free waypoint onto the straight line between its neighbours, unless another line crosses it there
 * or wants that place too.
 */
export function straighten(routes: Waypoint[][]): void {
  const free = routes.flatMap((route) =>
    route.flatMap((point, place) => {
      const before = route[place - 1];
      const after = route[place + 1];
      if (point.room === undefined || !before || !after) return [];
      const share = (point.along - before.along) / (after.along - before.along);
      return [
        { point, before, after, room: point.room, wanted: before.across + share * (after.across - before.across) },
      ];
    }),
  );
  // One that has moved may make way for another.
  for (const own of [...free, ...free]) {
    const isInTheWay = (other: typeof own): boolean => {
      const needed = (own.room + other.room) / 2 + CLEARANCE;
      const isNear = (across: number): boolean => Math.abs(across - own.wanted) < needed;
      const crosses = (other.before.across - own.before.across) * (other.after.across - own.after.across) < 0;
      const isBeside = other !== own && other.point.along === own.point.along;
      return isBeside && (crosses || [other.wanted, other.point.across].some(isNear));
    };
    if (!free.some(isInTheWay)) own.point.across = own.wanted;
  }
}

/** An SVG path through the stations that never overshoots one. */
export function curve(stations: Station[], pointOf: (station: Station) => { x: number; y: number }): string {
  const slopeTo = (place: number): number => {
    const from = stations[place - 1];
    const to = stations[place];
    return from && to && to.along > from.along ? (to.across - from.across) / (to.along - from.along) : 0;
  };
  const slopeAt = (place: number): number => {
    const before = slopeTo(place);
    const after = slopeTo(place + 1);
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  };
  /** The point on the tangent at a station, so much further along. */
  const written = (place: number, further = 0): string => {
    const { along, across } = stations[place] as Station;
    const { x, y } = pointOf({ along: along + further, across: across + further * slopeAt(place) });
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  const pieces = stations.map(({ along }, place) => {
    const third = (along - (stations[place - 1]?.along ?? 0)) / 3;
    return place === 0 ? `M${written(0)}` : `C${written(place - 1, third)} ${written(place, -third)} ${written(place)}`;
  });
  return pieces.join("");
}
