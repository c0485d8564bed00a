/* A doubly linked ring whose nodes live inside their owners. The list itself is one more node. */
#pragma once

#include <stdbool.h>

typedef struct ListNode {
    struct ListNode *previous, *next;
} ListNode;

/* The body may remove `node`, but no other. */
#define LIST_EACH(node, list)                                                                      \
    for (ListNode *node = (list)->next, *following = node->next; node != (list);                   \
         node = following, following = node->next)

static inline void list_init(ListNode *list)
{
    list->previous = list->next = list;
}

static inline bool list_is_empty(const ListNode *list)
{
    return list->next == list;
}

static inline void list_append(ListNode *list, ListNode *node)
{
    node->previous = list->previous;
    node->next = list;
    list->previous->next = node;
    list->previous = node;
}

/* Removing a node twice is harmless. */
static inline void list_remove(ListNode *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
    list_init(node);
}
