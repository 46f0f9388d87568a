pragma solidity 0.8.30;

contract Loans {
    struct Loan { //~ gas
        address borrower;
        uint amount;
        bool repaid;
    }

    // The small fields share a slot.
    struct Offer {
        address lender;
        bool open;
        uint amount;
    }

    Loan[] public loans;
    Offer[] public offers;

    function sum(uint[] calldata all) external pure returns (uint total) {
        for (uint8 i = 0; i < 10; i++) total += all[i]; //~ gas
    }

    // The counter is a full word.
    function sumWide(uint[] calldata all) external pure returns (uint total) {
        for (uint i = 0; i < 10; i++) total += all[i];
    }
}
