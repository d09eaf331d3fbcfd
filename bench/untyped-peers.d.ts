// Types for the peers that ship none.

declare module 'javascript-astar' {
  interface Cell {
    x: number;
    y: number;
  }
  type Heuristic = (a: Cell, b: Cell) => number;
  export class Graph {
    constructor(columns: number[][], options: { diagonal: boolean });
    grid: Cell[][];
    markDirty(cell: Cell): void;
  }
  export const astar: {
    search(graph: Graph, start: Cell, end: Cell, options: { heuristic: Heuristic }): Cell[];
    heuristics: Record<'manhattan' | 'diagonal', Heuristic>;
  };
}

declare module 'a-star' {
  export default function aStar<State>(problem: {
    start: State;
    isEnd(state: State): boolean;
    neighbor(state: State): State[];
    distance(a: State, b: State): number;
    heuristic(state: State): number;
    hash?(state: State): string;
  }): { status: string; path: State[] };
}

declare module 'ndarray' {
  export default function ndarray(data: Uint8Array, shape: number[], stride?: number[]): object;
}

declare module 'l1-path-finder' {
  export default function createPlanner(walls: object): {
    search(fromX: number, fromY: number, toX: number, toY: number, path: number[]): number;
  };
}
