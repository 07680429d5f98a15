/** The step list of a file that is on no canvas. */
import { BpmnModdle } from 'bpmn-moddle';
import { processesOf } from './bpmn';
import { Misfit, readStepList } from './stepList';

/** Undefined for a process that does not fit. */
export async function listInFile(xml: string, key: string) {
  const { rootElement } = await new BpmnModdle().fromXML(xml);
  const process = processesOf(rootElement).find(({ id }) => id === key);
  const list = process && readStepList(process);
  return list instanceof Misfit ? undefined : list;
}
