/* A short notation for BPMN, so that a test states its model in a few lines:
 *
 *     start > apply > parallel:fork(rejectScope=branch) > legal, fin1
 *     fin1 > fin2; legal, fin2 > parallel:join > exclusive:size
 *     size -[${amount > 100}]> boss(rejectTo=any,initiator) > end
 *     size -[default]> end
 *     boundary:late(on=boss timer=PT1H interrupting=false) > service:remind(topic=mail)
 *
 * A line or a `;` ends a chain. `a > b` is a flow with the id `a_b` (`a_b_2` for a second one), and
 * `a, b > c` is one from each. A flow takes a condition, `default` or attributes in `-[…]>`.
 *
 * A node is `kind:id(attributes) { body }`, and all but the id may be left out. It belongs to the
 * scope where it is first named; its kind, attributes and body may come at any mention.
 *
 *     events      start end catch throw boundary
 *     tasks       user service receive send manual task script
 *     scopes      sub eventSub transaction (these take a body) and call
 *     gateways    exclusive parallel inclusive eventGateway
 *
 * Any other kind is used as the element's name. With no kind, `start` and `end` are those events,
 * and all else is a user task. Unless a user task says who does it, it is assigned to the user with
 * its id, a countersign to `${signer}`, and `apply` to `${initiator}`, which every process's start
 * event sets. No `bf:` policy is assumed.
 *
 * Attributes are `name=value`, apart by spaces. A value is a word, a `${…}`, or text in single
 * quotes or backticks. A name alone means `true`; `assignee=''` leaves a task with nobody.
 *
 *     on=HOST  interrupting=false                       boundary and event sub-process starts
 *     timer=PT1H  date=…  cycle=…  message=NAME  signal=NAME  error=CODE  error  terminate
 *     undoes=STEP (a handler, with its boundary event)  compensate  compensate=STEP  cancel
 *     escalation=CODE  escalation  condition=CONDITION  terminate=group
 *     each=COLLECTION  as=VARIABLE (signer)  times=N  sequential  until=CONDITION    multi-instance
 *     collect=LIST:A,B  or  collect=LIST collectValue=…                     what that collects
 *     while=CONDITION  atMost=N  testBefore             a standard loop
 *     input=NAME:VALUE  output=NAME:VALUE               bf:input and bf:output, which repeat
 *     calls=KEY  in=SOURCE:TARGET  out=SOURCE:TARGET  in=all  out=all       `in` and `out` repeat
 *     name=…  documentation=…  extension=`<raw/>`       the last goes into extensionElements
 *     assignee candidateUsers candidateGroups dueDate priority category skipExpression formKey
 *     initiator class businessKey inheritVariables inheritBusinessKey candidateStarterUsers
 *     candidateStarterGroups                            in Flowable's namespace
 *     prefix:name=…                                     as written: flowable, activiti, camunda, bf
 *
 * Every other attribute is a `bf:` one. A line `process KEY(attributes)` begins a process; without
 * one the key is `sketch`. Ids need be unique only within a process. */
#pragma once

#include "engine/definition/model/model.h"

/* The BPMN file. A sketch that cannot be read is a bug in the test, and ends the program. */
char *sketch_to_xml(Arena *arena, const char *sketch);

/* Read by the engine's reader, with whatever faults it has. */
const Model *sketch_to_model(Arena *arena, const char *sketch);
/* The first process. Ends the program if the model has a fatal fault. */
const Process *sketch_to_process(Arena *arena, const char *sketch);
