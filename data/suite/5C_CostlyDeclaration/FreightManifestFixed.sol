// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract FreightManifest {
    struct Crate {
        uint128 grams;
        uint128 litres;
        bytes32 contents;
    }

    uint256 public constant MAX_GRAMS = 2_000_000;
    address public immutable shipper = msg.sender;
    mapping(uint256 => Crate) public crates;

    event Loaded(uint256 indexed id);

    error NotShipper();
    error TooHeavy();

    function load(uint256 id, Crate calldata crate) external {
        if (msg.sender != shipper) revert NotShipper();
        if (crate.grams > MAX_GRAMS) revert TooHeavy();
        crates[id] = crate;
        emit Loaded(id);
    }
}
