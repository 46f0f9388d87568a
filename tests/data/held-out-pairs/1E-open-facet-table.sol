// Anyone can map a selector to code that the fallback delegates to; the fix restricts the table to the architect.
pragma solidity 0.8.39;

abstract contract FacetTable {
    address internal immutable architect = msg.sender;
    mapping(bytes4 => address) internal facets;

    function _bind(bytes4 selector, address facet) internal {
        require(facets[selector] == address(0), "bound");
        require(facet.code.length > 0, "no code");
        facets[selector] = facet;
    }
}

contract GuildHall is FacetTable {
    receive() external payable {}

    fallback(bytes calldata input) external payable returns (bytes memory) {
        address facet = facets[msg.sig];
        require(facet != address(0), "unknown selector");
        (bool ok, bytes memory out) = facet.delegatecall(input);
        require(ok, "facet failed");
        return out;
    }

    function extend(bytes4 selector, address facet) external {
        require(msg.sender == architect, "not architect"); //+
        _bind(selector, facet);
    }
}
