import type { Corners, Grid, GridOptions, Moves } from 'waystar';
import type { Layer, Tool } from 'waystar/view';
import { createElement, findElement, getCheckedValue, setText } from '../shared/dom.js';
import {
  ALGORITHMS,
  type GridSearchConfig,
  HEURISTICS,
  isAnyAngle,
  isHexGrid,
  isSettingSupported,
  MAX_RADIUS,
  MAX_WEIGHT,
  type SearchConfig,
  usesHeuristic,
  usesWeight,
} from './search-config.js';

const forms = [findElement('#search-a'), findElement('#search-b')];
const compareCheckbox = findElement<HTMLInputElement>('#compare');
const cornersSelect = findElement<HTMLSelectElement>('#corners');
const hexLayoutSelect = findElement<HTMLSelectElement>('#hex-layout');

forms[1].append(...[...forms[0].querySelectorAll('.field')].map((field) => field.cloneNode(true)));
const fields = forms.map((form) => ({
  form,
  algorithm: findElement<HTMLSelectElement>('[name=algorithm]', form),
  heuristic: findElement<HTMLSelectElement>('[name=heuristic]', form),
  weight: findElement<HTMLInputElement>('[name=weight]', form),
  radius: findElement<HTMLInputElement>('[name=radius]', form),
}));

const createOptionElements = (labels: object) =>
  Object.entries(labels).map(([value, label]) => createElement('option', { value }, label));
for (const { algorithm, heuristic, weight, radius } of fields) {
  algorithm.append(...createOptionElements(ALGORITHMS));
  heuristic.append(...createOptionElements(HEURISTICS));
  weight.max = String(MAX_WEIGHT);
  radius.max = String(MAX_RADIUS);
}
fields[1].algorithm.value = 'dijkstra';

/** Returns one config for each visible pane. */
export function readSearchConfigs(): SearchConfig[] {
  return fields
    .slice(0, compareCheckbox.checked ? 2 : 1)
    .map(({ algorithm, heuristic, weight, radius }) =>
      algorithm.value === 'anyangle'
        ? { algorithm: 'anyangle', radius: radius.valueAsNumber }
        : {
            algorithm: algorithm.value as GridSearchConfig['algorithm'],
            heuristic: heuristic.value as GridSearchConfig['heuristic'],
            weight: weight.valueAsNumber,
          },
    );
}

export function writeSearchConfigs(configs: SearchConfig[]): void {
  compareCheckbox.checked = configs.length > 1;
  configs.forEach((config, i) => {
    fields[i].algorithm.value = config.algorithm;
    if (isAnyAngle(config)) {
      fields[i].radius.valueAsNumber = config.radius;
    } else {
      fields[i].heuristic.value = config.heuristic;
      fields[i].weight.valueAsNumber = config.weight;
    }
  });
}

export function readRules(): GridOptions {
  const moves = getCheckedValue('moves');
  if (moves === '8') return { moves: 8, corners: cornersSelect.value as Corners };
  return { moves: moves === '4' ? 4 : (hexLayoutSelect.value as Moves) };
}

export function readLayers(): Layer[] {
  const checkboxes = document.querySelectorAll<HTMLInputElement>('[name=layer]:checked');
  return [...checkboxes].map(({ value }) => value as Layer);
}

export function readTool(): Tool {
  const tool = getCheckedValue('tool');
  return tool === 'goal' || tool === 'pan' ? tool : Number(tool);
}

/** Sets the controls to the movement rules of `grid`, and disables unsupported options. */
export function syncSettingsWithGrid(grid: Grid): void {
  const isHex = isHexGrid(grid);
  findElement<HTMLInputElement>(`[name=moves][value="${isHex ? 'hex' : grid.moves}"]`).checked =
    true;
  if (isHex) hexLayoutSelect.value = String(grid.moves);
  if (grid.moves === 8) cornersSelect.value = grid.corners;
  cornersSelect.disabled = grid.moves !== 8;
  findElement('#corners-field').hidden = isHex;
  findElement('#hex-field').hidden = !isHex;
  forms[1].hidden = !compareCheckbox.checked;

  for (const { form, algorithm, heuristic, weight, radius } of fields) {
    if (form.hidden) continue;
    if (!isSettingSupported(algorithm.value, grid)) algorithm.value = 'astar';
    if (!isSettingSupported(heuristic.value, grid)) heuristic.value = 'auto';
    for (const option of form.querySelectorAll('option'))
      option.disabled = !isSettingSupported(option.value, grid);
    heuristic.disabled = !usesHeuristic(algorithm.value);
    weight.disabled = !usesWeight(algorithm.value);
    radius.disabled = algorithm.value !== 'anyangle';
    showSliderValue(weight, 1, form);
    showSliderValue(radius, 2, form);
  }
}

function showSliderValue(slider: HTMLInputElement, digits: number, form: HTMLElement): void {
  const text = slider.disabled ? '–' : slider.valueAsNumber.toFixed(digits);
  setText(`[name=${slider.name}] + output`, text, form);
}
