//! Prints the TypeScript side of the messages: a function for each call, and the writers, readers and layouts of the
//! types that the calls use. The build saves it as `js/generated/messages.ts`.

#[allow(dead_code, unused_imports, reason = "the generator needs the messages' schemas, and not their encoding")]
#[path = "../messages/mod.rs"]
mod messages;

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use messages::schema::{CallType, Kind, ListType, Member, Modifier, Type};
use std::collections::BTreeMap;

const HEADER: &str = "// Generated from bindings/src/messages/mod.rs by bindings/src/bin/typescript.rs. Do not edit.

import * as core from '#core';
import { type Fields, object } from '../check.js';
import * as read from '../fields.js';
import { begin, type Message, type Receiver, type Reply } from '../message.js';
import { checked } from '../refusal.js';
import { reply } from '../staging.js';
";

fn main() {
    let mut module = Module::default();
    let calls: Vec<_> = messages::all_calls().iter().map(|call| module.call(call)).collect();
    println!("{HEADER}\nexport const MESSAGE_LENGTH = {};", messages::MESSAGE_LENGTH);
    println!("export const MAX_PARTS = {};", messages::MAX_PARTS);
    println!("export const MAX_SAMPLES = {};", messages::MAX_SAMPLES);
    println!("export const MAX_CELLS = {};", messages::MAX_CELLS);
    println!("export const MAX_COMPOUND_PARTS = {};", messages::MAX_COMPOUND_PARTS);
    module.declarations.into_values().chain(calls).for_each(|declaration| println!("\n{declaration}"));
}

/// The declarations that the calls have needed so far, by name.
#[derive(Default)]
struct Module {
    declarations: BTreeMap<String, String>,
}

impl Module {
    fn call(&mut self, CallType { receiver, request, reply }: &CallType) -> String {
        let Kind::Record(name, members) = &request.kind else { panic!("a request is a record") };
        let (mut parameters, mut body) = (Vec::new(), String::new());
        parameters.extend(receiver.map(|class| format!("receiver: Receiver<core.{class}>")));
        if !members.is_empty() {
            let fields = members.iter().map(|member| format!("{}: {}", key(member), input_type(member)));
            parameters.push(format!("fields: {{ {} }}", joined(fields, "; ")));
        }
        body += "const message = begin();\nconst at = 0;\n";
        body += &self.write_members(members, 0, "");
        let owner = if receiver.is_some() { "receiver.live" } else { "core" };
        let run = format!("message.send({});\nchecked({owner}.{}());\n", request.width, name.to_snake_case());
        body += &if has_callback(request) {
            format!("do {{\n{run}}} while (message.mustRunAgain({}));\n", receiver.map_or("", |_| "receiver"))
        } else {
            run
        };
        if let Some(result) = self.result(reply) {
            body += &format!("const numbers = reply();\nreturn {result};\n");
        }
        format!("export function {}({}) {{\n{body}}}", name.to_lower_camel_case(), parameters.join(", "))
    }

    /// What a call returns. A record stays as numbers, for the typed layer to read into the caller's own objects.
    fn result(&mut self, ty: &Type) -> Option<String> {
        match &ty.kind {
            Kind::Nothing => None,
            Kind::Optional(inner) => Some(format!("numbers[{}] ? {} : null", inner.width, self.result(inner)?)),
            Kind::Record(name, _) => {
                self.read(ty, 0);
                Some(format!("numbers as Reply<'{name}'>"))
            }
            Kind::Primitive(_) | Kind::OrNull(_) | Kind::List(_) | Kind::Choice(..) | Kind::TaggedUnion(..) => {
                Some(self.read(ty, 0))
            }
        }
    }

    /// Statements that write the members of the object `fields`.
    fn write_members(&mut self, members: &[Member], start: usize, prefix: &str) -> String {
        let statements = with_offsets(members, start).map(|(member, offset)| {
            let (key, name) = (key(member), format!("{prefix}{}", key(member)));
            let (value, prefix) = match member.modifier {
                Some(Modifier::Flat) => ("fields".into(), prefix.into()),
                Some(Modifier::Prefixed) => (format!("object(fields.{key}, '{name}')"), format!("{name}.")),
                Some(Modifier::Nullable) => (format!("fields.{key} ?? undefined"), prefix.into()),
                None => (format!("fields.{key}"), prefix.into()),
            };
            self.write(&member.ty, offset, &value, &name, &prefix) + "\n"
        });
        statements.collect()
    }

    /// A statement that checks and writes `value`. Its errors call it `name`, and put `prefix` before its own fields.
    fn write(&mut self, ty: &Type, offset: usize, value: &str, name: &str, prefix: &str) -> String {
        let arguments = format!("at + {offset}, {value}, '{name}'");
        match &ty.kind {
            Kind::Nothing => String::new(),
            Kind::Primitive(method) => format!("message.{method}({arguments});"),
            Kind::List(ListType { array, numbers_in_item, is_per_row }) => {
                format!(
                    "message.{}({arguments}, {array}, {numbers_in_item});",
                    if *is_per_row { "perRow" } else { "list" }
                )
            }
            Kind::Optional(inner) => {
                let (flag, write) = (offset + inner.width, self.write(inner, offset, "value", name, prefix));
                format!("{{ const value = {value}; if (message.isGiven(at + {flag}, value)) {write} }}")
            }
            Kind::OrNull(inner) => {
                let (flag, write) = (offset + inner.width, self.write(inner, offset, value, name, prefix));
                format!("if (message.isGiven(at + {flag}, {value} ?? undefined)) {write}")
            }
            Kind::Choice(choice, words) => format!("message.choice({arguments}, {});", self.words(choice, words)),
            Kind::Record(record, members) => {
                self.keys(record, &keys_of(members));
                let body = self.write_members(members, 0, prefix);
                self.writer(record, prefix, &body, offset, value)
            }
            Kind::TaggedUnion(union, variants) => {
                let words: Vec<_> = variants.iter().map(|(word, _)| *word).collect();
                let tag = format!("message.choice(at, fields.type, '{prefix}type', {})", self.words(union, &words));
                let cases = variants.iter().enumerate().map(|(index, (_, members))| {
                    format!("case {index}:\n{}break;\n", self.write_members(members, 1, prefix))
                });
                let body = format!("switch ({tag}) {{\n{}}}\n", joined(cases, ""));
                let fields = variants.iter().map(|(word, members)| format!("{word}: {:?}", keys_of(members)));
                self.constant(
                    format!("{}_FIELDS", union.to_shouty_snake_case()),
                    format!("{{ {} }}", joined(fields, ", ")),
                );
                self.writer(union, prefix, &body, offset, value)
            }
        }
    }

    /// Declares a writer, and returns a call of it. Each prefix has its own, so that no name is put together at run
    /// time.
    fn writer(&mut self, type_name: &str, prefix: &str, body: &str, offset: usize, value: &str) -> String {
        let name = format!(
            "write{type_name}{}",
            if prefix.is_empty() { String::new() } else { format!("As{}", prefix.to_upper_camel_case()) }
        );
        let function = format!("function {name}(message: Message, at: number, fields: Fields): void {{\n{body}}}");
        self.declarations.insert(name.clone(), function);
        format!("{name}(message, at + {offset}, {value});")
    }

    /// An expression that reads a value from `numbers`.
    fn read(&mut self, ty: &Type, offset: usize) -> String {
        let at = format!("at + {offset}");
        match &ty.kind {
            Kind::Nothing => "undefined".into(),
            Kind::Primitive(function) => format!("read.{function}(numbers, {at})"),
            Kind::List(ListType { array, numbers_in_item, .. }) => {
                format!("read.list({at}, {array}, {numbers_in_item})")
            }
            Kind::Optional(inner) => {
                format!("numbers[{at} + {}] ? {} : undefined", inner.width, self.read(inner, offset))
            }
            Kind::OrNull(inner) => format!("numbers[{at} + {}] ? {} : null", inner.width, self.read(inner, offset)),
            Kind::Choice(choice, words) => format!("{}[numbers[{at}]]", self.words(choice, words)),
            Kind::Record(record, members) => {
                self.layout(record, members, ty.width);
                let body = format!("return {{ {} }};", self.read_members(members, 0));
                self.reader(record, &body, &at)
            }
            Kind::TaggedUnion(union, variants) => {
                let cases = variants.iter().enumerate().map(|(index, (word, members))| {
                    format!("case {index}: return {{ type: '{word}' as const, {} }};\n", self.read_members(members, 1))
                });
                let body = format!(
                    "switch (numbers[at]) {{\n{}}}\nthrow new RangeError('unknown {union}');",
                    joined(cases, "")
                );
                self.reader(union, &body, &at)
            }
        }
    }

    /// The properties of an object literal. An optional one that is absent is left out.
    fn read_members(&mut self, members: &[Member], start: usize) -> String {
        let properties = with_offsets(members, start).map(|(member, offset)| {
            if let Kind::Optional(inner) = &member.ty.kind {
                let (flag, value) = (offset + inner.width, self.read(inner, offset));
                format!("...(numbers[at + {flag}] ? {{ {}: {value} }} : undefined)", key(member))
            } else if member.modifier == Some(Modifier::Flat) {
                format!("...{}", self.read(&member.ty, offset))
            } else {
                format!("{}: {}", key(member), self.read(&member.ty, offset))
            }
        });
        joined(properties, ", ")
    }

    /// Declares a reader, and returns a call of it.
    fn reader(&mut self, type_name: &str, body: &str, at: &str) -> String {
        let name = format!("read{type_name}");
        let function = format!("export function {name}(numbers: Reply<'{type_name}'>, at = 0) {{\n{body}\n}}");
        self.declarations.insert(name.clone(), function);
        format!("{name}(numbers as Float64Array, {at})")
    }

    /// Declares where each field of a record is, and where the flag of each optional one is.
    fn layout(&mut self, record: &str, members: &[Member], width: usize) {
        let places = with_offsets(members, 0).map(|(member, offset)| {
            let flag = matches!(member.ty.kind, Kind::Optional(_))
                .then(|| format!("has{} = {}, ", key(member).to_upper_camel_case(), offset + member.ty.width - 1));
            format!("{} = {offset}, {}", key(member), flag.unwrap_or_default())
        });
        let name = format!("{record}Layout");
        self.declarations
            .insert(name.clone(), format!("export enum {name} {{ {}WIDTH = {width} }}", joined(places, "")));
    }

    fn keys(&mut self, record: &str, keys: &[String]) {
        self.constant(format!("{}_KEYS", record.to_shouty_snake_case()), format!("{keys:?}"));
    }

    fn words(&mut self, choice: &str, words: &[&str]) -> String {
        self.constant(format!("{}_WORDS", choice.to_shouty_snake_case()), format!("{words:?}"))
    }

    fn constant(&mut self, name: String, value: String) -> String {
        self.declarations.insert(name.clone(), format!("export const {name} = {value} as const;"));
        name
    }
}

fn key(member: &Member) -> String {
    member.name.trim_start_matches("r#").to_lower_camel_case()
}

/// The keys of the JavaScript object that holds these members.
fn keys_of(members: &[Member]) -> Vec<String> {
    let mut keys = Vec::new();
    for member in members {
        let is_flat = member.modifier == Some(Modifier::Flat);
        if let (true, Kind::Record(_, inner)) = (is_flat, &member.ty.kind) {
            keys.extend(keys_of(inner));
        } else if let (true, Kind::TaggedUnion(_, variants)) = (is_flat, &member.ty.kind) {
            keys.push("type".into());
            keys.extend(variants.iter().flat_map(|(_, inner)| keys_of(inner)));
        } else {
            keys.push(key(member));
        }
    }
    keys
}

/// An object must have had its keys checked. Any other value is checked as it is written.
fn input_type(member: &Member) -> &'static str {
    let is_object = |ty: &Type| matches!(ty.kind, Kind::Record(..) | Kind::TaggedUnion(..));
    if member.modifier != Some(Modifier::Prefixed) && is_object(&member.ty) {
        "Fields"
    } else if matches!(&member.ty.kind, Kind::Optional(inner) if is_object(inner)) {
        "Fields | undefined"
    } else {
        "unknown"
    }
}

fn with_offsets(members: &[Member], start: usize) -> impl Iterator<Item = (&Member, usize)> {
    members.iter().scan(start, |next, member| Some((member, std::mem::replace(next, *next + member.ty.width))))
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn has_callback(ty: &Type) -> bool {
    match &ty.kind {
        Kind::Primitive(name) => *name == "callback",
        Kind::Optional(inner) | Kind::OrNull(inner) => has_callback(inner),
        Kind::Record(_, members) => members.iter().any(|member| has_callback(&member.ty)),
        Kind::Nothing | Kind::List(_) | Kind::Choice(..) | Kind::TaggedUnion(..) => false,
    }
}
