/* A service task that the import adds beside a node, and the room for it in the diagram. */
#include "validator/import/translation.h"

#define DC_NAMESPACE "http://www.omg.org/spec/DD/20100524/DC"
#define DI_NAMESPACE "http://www.omg.org/spec/DD/20100524/DI"

enum {
    TASK_WIDTH = 100,
    TASK_HEIGHT = 80,
    GAP = 50,
    ROOM = TASK_WIDTH + GAP,
    FRAME_WIDTH_MIN = 200, /* a wider shape is a pool, a lane or an open sub-process */
};

typedef struct Insertion {
    Arena *arena;
    const WorkerStep *step;
    const char *neighbour_id;
    const char *task_id;
    const char *flow_id;
    GHashTable *moved_flows; /* the ids of those that now end or begin at the task */
} Insertion;

typedef struct Box {
    double x;
    double y;
    double width;
    double height;
} Box;

static const char *text_of(const Insertion *insertion, const xmlNode *element, const char *name) {
    return xml_value(insertion->arena, xml_attribute(element, VOCABULARY_BPMN, name));
}

static double number_of(const Insertion *insertion, const xmlNode *element, const char *name) {
    const char *text = text_of(insertion, element, name);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

static void put_number(xmlNode *element, const char *name, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    put_plain(element, name, g_ascii_formatd(text, sizeof text, "%.10g", value));
}

static bool is_named(const xmlNode *element, const char *name) {
    return xmlStrEqual(element->name, BAD_CAST name);
}

static List children_named(const Insertion *insertion, const xmlNode *parent, const char *name) {
    List children = {0};
    XML_EACH (child, parent) {
        if (is_named(child, name)) {
            list_append(insertion->arena, &children, child);
        }
    }
    return children;
}

static Box box_of(const Insertion *insertion, const xmlNode *bounds) {
    return (Box){number_of(insertion, bounds, "x"), number_of(insertion, bounds, "y"),
                 number_of(insertion, bounds, "width"), number_of(insertion, bounds, "height")};
}

static xmlNode *find_shape(const Insertion *insertion) {
    const xmlNode *root = xmlDocGetRootElement(insertion->step->neighbour->doc);
    LIST_EACH (const xmlNode, diagram, children_named(insertion, root, "BPMNDiagram")) {
        const xmlNode *plane = list_first(children_named(insertion, diagram, "BPMNPlane"));
        LIST_EACH (xmlNode, shape, children_named(insertion, plane, "BPMNShape")) {
            if (string_equals(text_of(insertion, shape, "bpmnElement"), insertion->neighbour_id)) {
                return shape;
            }
        }
    }
    return NULL;
}

/* Moves all that lies right of `cut`, and widens the frames that it runs through. */
static void make_room(const Insertion *insertion, const xmlNode *parent, double cut) {
    XML_EACH (child, parent) {
        Box box = box_of(insertion, child);
        bool is_placed = is_named(child, "Bounds") || is_named(child, "waypoint");
        if (!is_placed) {
            make_room(insertion, child, cut);
        } else if (box.width >= FRAME_WIDTH_MIN && box.x < cut && cut < box.x + box.width) {
            put_number((xmlNode *)child, "width", box.width + ROOM);
        } else if (box.x + box.width / 2 >= cut) {
            put_number((xmlNode *)child, "x", box.x + ROOM);
        }
    }
}

/* Puts an edge's end on the side of the task that faces the waypoint next to it. */
static void dock(const Insertion *insertion, List points, Box task) {
    bool is_after = insertion->step->is_after;
    xmlNode *end = is_after ? list_first(points) : list_last(points);
    xmlNode *next = points.items[is_after ? 1 : points.count - 2];
    Box at = box_of(insertion, end);
    Box from = box_of(insertion, next);
    if (at.x == from.x) {
        at.x = task.x + task.width / 2;
        at.y = from.y < task.y ? task.y : task.y + task.height;
        put_number(next, "x", points.count > 2 ? at.x : from.x); /* the other end stays */
    } else {
        at.x = from.x < task.x ? task.x : task.x + task.width;
        at.y = CLAMP(at.y, task.y, task.y + task.height);
    }
    put_number(end, "x", at.x);
    put_number(end, "y", at.y);
}

static xmlNode *add_drawn(xmlNode *beside, const char *name, const char *id) {
    xmlNode *drawn = xmlNewChild(beside->parent, beside->ns, BAD_CAST name, NULL);
    g_autofree char *own_id = g_strconcat(id, "_di", NULL);
    put_plain(drawn, "id", own_id);
    put_plain(drawn, "bpmnElement", id);
    return drawn;
}

static xmlNode *add_point(xmlNode *parent, xmlNs *space, const char *name, double x, double y) {
    xmlNode *point = xmlNewChild(parent, space, BAD_CAST name, NULL);
    put_number(point, "x", x);
    put_number(point, "y", y);
    return point;
}

/* A file with no diagram is laid out when it is shown. */
static void draw(const Insertion *insertion) {
    xmlNode *shape = find_shape(insertion);
    const xmlNode *old_bounds = list_first(children_named(insertion, shape, "Bounds"));
    if (!old_bounds) {
        return;
    }
    bool is_after = insertion->step->is_after;
    Box old = box_of(insertion, old_bounds);
    double middle = old.y + old.height / 2;
    double gap_start = old.x + (is_after ? old.width : TASK_WIDTH);
    Box task = {is_after ? gap_start + GAP : old.x, middle - TASK_HEIGHT / 2.0, TASK_WIDTH,
                TASK_HEIGHT};
    make_room(insertion, shape->parent, is_after ? gap_start + 1 : old.x);
    LIST_EACH (const xmlNode, edge, children_named(insertion, shape->parent, "BPMNEdge")) {
        const char *id = text_of(insertion, edge, "bpmnElement");
        List points = children_named(insertion, edge, "waypoint");
        if (id && points.count > 1 && g_hash_table_contains(insertion->moved_flows, id)) {
            dock(insertion, points, task);
        }
    }
    xmlNode *bounds = add_point(add_drawn(shape, "BPMNShape", insertion->task_id),
                                namespace_for(shape, DC_NAMESPACE, "dc"), "Bounds", task.x, task.y);
    put_number(bounds, "width", task.width);
    put_number(bounds, "height", task.height);
    xmlNode *edge = add_drawn(shape, "BPMNEdge", insertion->flow_id);
    xmlNs *space = namespace_for(edge, DI_NAMESPACE, "di");
    add_point(edge, space, "waypoint", gap_start, middle);
    add_point(edge, space, "waypoint", gap_start + GAP, middle);
}

static void move_flows(Translation *translation, const Insertion *insertion, xmlNode *task) {
    xmlNode *neighbour = insertion->step->neighbour;
    bool is_after = insertion->step->is_after;
    const char *end = is_after ? "sourceRef" : "targetRef";
    LIST_EACH (xmlNode, flow, children_named(insertion, neighbour->parent, "sequenceFlow")) {
        const char *id = text_of(insertion, flow, "id");
        if (string_equals(text_of(insertion, flow, end), insertion->neighbour_id)) {
            put_plain(flow, end, insertion->task_id);
            g_hash_table_add(insertion->moved_flows, (char *)(id ? id : ""));
        }
    }
    LIST_EACH (const xmlNode, mention,
               children_named(insertion, neighbour, is_after ? "outgoing" : "incoming")) {
        take_element(translation, mention);
    }
    const char *otherwise = is_after ? text_of(insertion, neighbour, "default") : NULL;
    if (otherwise) {
        put_plain(task, "default", otherwise);
        xmlUnsetProp(neighbour, BAD_CAST "default");
    }
    /* On a sub-process or a call, that setting is about its border and not its fork. */
    if (is_after && (element_is(neighbour, "inclusiveGateway") ||
                     g_str_has_suffix((const char *)neighbour->name, "Task"))) {
        put_setting(task, "rejectScope", take_setting(translation, neighbour, "rejectScope"));
    }
}

static xmlNode *add_beside(Translation *translation, xmlNode *sibling, const char *name,
                           const char *id) {
    xmlNode *element =
        xmlAddNextSibling(sibling, xmlNewDocNode(sibling->doc, sibling->ns, BAD_CAST name, NULL));
    element->_private = sibling->_private; /* its line, for findings: see model_xml_line */
    put_plain(element, "id", id);
    g_hash_table_insert(translation->elements_by_id, (char *)id, element);
    return element;
}

/* Runs of a multi-instance sub-process may go on at once, and must not take each other's answers.
 */
static void keep_answer_to_its_run(Translation *translation, const WorkerStep *step) {
    xmlNode *part = step->neighbour->parent;
    while (part != translation->process && !multi_instance_of(part)) {
        part = part->parent;
    }
    XML_EACH (input, extensions_of(part)) {
        if (xml_is(input, VOCABULARY_BACKFLOW, "input") &&
            string_equals(get_plain(translation, input, "name"), step->variable)) {
            return;
        }
    }
    if (part != translation->process) {
        put_parameter(part, "input", step->variable, NULL);
    }
}

xmlNode *add_worker_step(Translation *translation, const WorkerStep *step) {
    Arena *arena = arena_new();
    const char *neighbour_id = get_plain(translation, step->neighbour, "id");
    const char *task_id = free_id(translation, arena_printf(arena, "%s_ask", neighbour_id));
    const char *flow_id = free_id(translation, arena_printf(arena, "%s_flow", task_id));
    const Insertion insertion = {arena,   step,    neighbour_id,
                                 task_id, flow_id, arena_string_map(arena)};
    xmlNode *task = add_beside(translation, step->neighbour, "serviceTask", task_id);
    put_plain(task, "name", string_is_empty(step->name) ? step->topic : step->name);
    put_setting(task, "topic", step->topic);
    if (step->variable) {
        /* So a job with no answer is refused, and a worker can set nothing else. */
        put_mapping(task, "out", arena_printf(arena, "${%s}", step->variable), step->variable);
        keep_answer_to_its_run(translation, step);
    }
    move_flows(translation, &insertion, task);

    xmlNode *flow = add_beside(translation, task, "sequenceFlow", insertion.flow_id);
    put_plain(flow, "sourceRef", step->is_after ? neighbour_id : task_id);
    put_plain(flow, "targetRef", step->is_after ? task_id : neighbour_id);
    draw(&insertion);
    arena_free(arena);
    return task;
}
