package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// site is a place where the product puts a condition on a write to DynamoDB.
type site struct {
	// name is the function, the kind of write, and the condition as the source has it. It has no
	// package or line, so that moving code changes no name.
	name string
	// file is absolute. start and end are the condition's offsets in it.
	file       string
	start, end int
	// clauses are the parts of a condition whose text is written in place and has AND.
	clauses []string
}

// mutantNames has one name for each clause, or else the site's own.
func (s site) mutantNames() []string {
	if len(s.clauses) == 0 {
		return []string{s.name}
	}
	names := make([]string, len(s.clauses))
	for i, clause := range s.clauses {
		names[i] = s.name + clauseSeparator + clause
	}
	return names
}

const clauseSeparator = " / "

// goPackage is what `go list` says of a package.
type goPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles, Imports              []string
	DepOnly                       bool
}

// product is the code that is deployed.
type product struct {
	// dynamo is the package that makes all writes to DynamoDB.
	dynamo goPackage
	sites  []site
}

func listPackages(ctx context.Context, root string, arguments ...string) ([]goPackage, error) {
	command := exec.CommandContext(ctx, "go", append([]string{"list", "-json=ImportPath,Name,Dir,Export,GoFiles,Imports,DepOnly"}, arguments...)...)
	command.Dir, command.Stderr = root, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the packages %v: %w", arguments, err)
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var listed goPackage
		if err := decoder.Decode(&listed); err != nil {
			return nil, fmt.Errorf("listing the packages %v: %w", arguments, err)
		}
		packages = append(packages, listed)
	}
	return packages, nil
}

// readProduct finds the sites by type: each is an argument for a parameter of the dynamo package
// that is named condition. So a new kind of write needs no change here.
func readProduct(ctx context.Context, root string) (product, error) {
	packages, err := listPackages(ctx, root, "-export", "-deps", "./shared/...", "./functions/...")
	if err != nil {
		return product{}, err
	}
	var found product
	exports := map[string]string{}
	for _, listed := range packages {
		exports[listed.ImportPath] = listed.Export
		if !listed.DepOnly && listed.Name == "dynamo" {
			found.dynamo = listed
		}
	}
	files := token.NewFileSet()
	finder := siteFinder{dynamo: found.dynamo.ImportPath, files: files, importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	for _, listed := range packages {
		if listed.DepOnly || listed.ImportPath == finder.dynamo {
			continue
		}
		if slices.ContainsFunc(listed.Imports, func(path string) bool { return strings.HasSuffix(path, "/service/dynamodb") }) {
			return found, fmt.Errorf("%s has a DynamoDB client of its own, whose conditions would get no mutants; use %s", listed.ImportPath, finder.dynamo)
		}
		if slices.Contains(listed.Imports, finder.dynamo) {
			if err := finder.searchPackage(listed); err != nil {
				return found, fmt.Errorf("reading %s: %w", listed.ImportPath, err)
			}
		}
	}
	found.sites = finder.sites
	return found, nil
}

type siteFinder struct {
	dynamo   string
	files    *token.FileSet
	importer types.Importer
	sites    []site
}

func (f *siteFinder) searchPackage(listed goPackage) error {
	var parsed []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(f.files, filepath.Join(listed.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		parsed = append(parsed, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if _, err := (&types.Config{Importer: f.importer}).Check(listed.ImportPath, f.files, parsed, info); err != nil {
		return err
	}
	for _, file := range parsed {
		for _, declaration := range file.Decls {
			f.searchDeclaration(declaration, info)
		}
	}
	return nil
}

func (f *siteFinder) searchDeclaration(declaration ast.Decl, info *types.Info) {
	function := "var"
	if declared, ok := declaration.(*ast.FuncDecl); ok {
		function = declared.Name.Name
	}
	for node := range ast.Preorder(declaration) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		condition := f.conditionOf(call, info)
		if condition == nil {
			continue
		}
		callee := types.ExprString(call.Fun)
		method := callee[strings.LastIndex(callee, ".")+1:]
		text := strings.ReplaceAll(types.ExprString(condition), "dynamo.", "")
		start, end := f.files.Position(condition.Pos()), f.files.Position(condition.End())
		f.sites = append(f.sites, site{
			name: f.unusedName(function + ": " + method + " if " + text),
			file: start.Filename, start: start.Offset, end: end.Offset, clauses: clausesOf(condition),
		})
	}
}

// conditionOf returns nil if the call is no write, or passes the empty literal, which is no condition.
func (f *siteFinder) conditionOf(call *ast.CallExpr, info *types.Info) ast.Expr {
	signature, ok := info.TypeOf(call.Fun).(*types.Signature)
	if !ok {
		return nil
	}
	for i := range min(signature.Params().Len(), len(call.Args)) {
		parameter := signature.Params().At(i)
		literal, isLiteral := call.Args[i].(*ast.CompositeLit)
		if parameter.Name() == "condition" && parameter.Pkg().Path() == f.dynamo && (!isLiteral || len(literal.Elts) > 0) {
			return call.Args[i]
		}
	}
	return nil
}

// unusedName numbers the second and later sites that have one name.
func (f *siteFinder) unusedName(wanted string) string {
	name := wanted
	for number := 2; slices.ContainsFunc(f.sites, func(s site) bool { return s.name == name }); number++ {
		name = wanted + " #" + strconv.Itoa(number)
	}
	return name
}

func clausesOf(condition ast.Expr) []string {
	for node := range ast.Preorder(condition) {
		literal, ok := node.(*ast.BasicLit)
		if !ok {
			continue
		}
		text, _ := strconv.Unquote(literal.Value) // A number gives "".
		if strings.Contains(text, " AND ") && !strings.Contains(text, " OR ") && !strings.Contains(text, " BETWEEN ") {
			return strings.Split(text, " AND ")
		}
	}
	return nil
}
