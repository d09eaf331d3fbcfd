import 'waystar/view';
import { useEverything } from './use-everything.js';

const viewDefined = Boolean(customElements.get('astar-view'));
globalThis.outcome = useEverything().then((costs) => ({ costs, viewDefined }));
